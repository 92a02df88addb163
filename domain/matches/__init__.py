"""The built-in matches. Each is a package that exposes `MATCH`."""
