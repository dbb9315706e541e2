"""The campaign as web pages: `tracker serve`. They run the ordinary commands and hold no rules."""
