"""Checking and explaining a log, from any iterable of its lines."""
