"""The use cases of a season."""
