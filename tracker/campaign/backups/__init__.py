"""Getting a campaign back: its backups, restoring one, salvaging, and a replaced file."""
