"""The pages. Every module here adds its routes to `tracker.web.visit.site`."""
