"""The prompt that stays open. It runs the command line's own commands, and holds no rules."""
