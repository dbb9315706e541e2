"""What happens at the table in any game: beginning, sealing, declaring, undoing, rolling."""
