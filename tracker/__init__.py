"""An event-sourced campaign tracker for tabletop air combat. Start at `tracker.campaign`."""
