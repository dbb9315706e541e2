"""Where a campaign is kept: the tables, appending to the log, and upgrading the schema."""
