"""The roster and the sortie, which every game system shares."""
