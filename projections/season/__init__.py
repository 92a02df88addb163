"""A season as each viewer may see it."""
