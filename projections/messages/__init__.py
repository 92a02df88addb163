"""What each audience is told as a game goes on, built from that audience's own view."""
