"""The Discord channels that Dealer makes for a game or a season, and keeps private."""
