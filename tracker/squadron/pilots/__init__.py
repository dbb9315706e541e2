"""Pilots: their sheets, health, Luck, honours and players."""
