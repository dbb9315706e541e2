"""The entries of the table of ranged attack modifiers, in the order of the text."""
