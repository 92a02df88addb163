"""The hash-chained event log that every aggregate keeps."""
