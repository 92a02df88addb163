"""Discord's slash commands, answered over its HTTP interactions endpoint."""
