"""The command line: parse, call the campaign, render. No rules and no SQL."""
