"""The Season aggregate: its roster, its garnet ledger and its episodes."""
