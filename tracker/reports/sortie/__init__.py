"""One sortie's report: its parts, its full and short forms, and the post of its latest round."""
