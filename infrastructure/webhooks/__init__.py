"""Carries letters over HTTP, to addresses that may be reached."""
