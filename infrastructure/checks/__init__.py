"""What `dealer doctor` and the administrator's page check. No check changes anything."""
