"""The campaign's statistics: gathering the figures, and their page of charts."""
