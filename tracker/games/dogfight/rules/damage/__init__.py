"""What hits do to an aircraft and to those aboard, and how it is lost."""
