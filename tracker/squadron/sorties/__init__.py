"""Sorties in any game: the line-up, taking off, landing, losses and claims."""
