"""A campaign that plays itself through ordinary commands."""
