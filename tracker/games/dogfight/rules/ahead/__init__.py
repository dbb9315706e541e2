"""Which real dice a command could need. Each module follows a rule, and changes with it."""
