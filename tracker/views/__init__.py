"""What is shown to people: each subject's value, and its one layout for every front end."""
