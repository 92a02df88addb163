"""Sheets: a phase's moves coming in, and scoreboards and results going out."""
