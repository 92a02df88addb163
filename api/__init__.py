"""The ways in, and the place where everything is wired together."""
