"""Telling clients that their view has changed."""
