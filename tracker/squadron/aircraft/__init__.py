"""Aircraft: taking them on, their condition and their repairs."""
