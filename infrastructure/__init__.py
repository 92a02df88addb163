"""The real parts behind the ports: database, clock, settings and logging."""
