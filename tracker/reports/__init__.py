"""What is written to be kept or handed on: reports, posts, the campaign book and CSV files."""
