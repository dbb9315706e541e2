"""How a pilot flies when nobody chooses (H)."""
