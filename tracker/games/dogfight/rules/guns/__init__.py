"""Guns and bombs: aiming, firing and dodging."""
