"""Dice: their notation and odds, where their faces come from, and the one path to a roll."""
