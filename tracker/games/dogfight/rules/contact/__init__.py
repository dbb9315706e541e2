"""Before the fight: where the enemy is, who sees whom, and who attacks."""
