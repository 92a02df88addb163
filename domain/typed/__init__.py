"""Moves as people type them: one reader, for the words that each match declares."""
