"""A module per group of commands. Each adds its own to `tracker.cli.root.tracker` on import."""
