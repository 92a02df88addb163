"""The subcommands. Each module has a Typer called `commands`."""
