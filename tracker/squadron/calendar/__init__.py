"""The days between sorties: rest, repairs, replacements and supply."""
