"""The moves that a dogfight offers, each with its odds."""
