"""Where connections wait, on an event loop, so that a client's time is no thread's time."""
