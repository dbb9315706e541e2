"""An event-sourced campaign tracker for tabletop air combat. Its public API is `tracker.api`."""

__version__ = "0.3.0"
