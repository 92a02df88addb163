"""The `dealer` command."""
