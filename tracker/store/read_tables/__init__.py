"""The read tables: their models, their rows, keeping them up to date, and queries."""
