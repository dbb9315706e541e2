"""The live web page: the same commands as the command line, and no rules."""
