"""Documents and views: what the front ends show, without any front end."""
