"""Pure functions from what was recorded to what one viewer may see."""
