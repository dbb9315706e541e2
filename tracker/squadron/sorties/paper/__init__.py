"""What was played on paper: sorties recorded afterwards, and records brought forward."""
