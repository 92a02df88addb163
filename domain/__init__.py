"""The rules and the record of a game, free of I/O, clocks and frameworks."""
