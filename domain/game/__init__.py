"""The Game aggregate: its events, its state, and how rulings correct it."""
