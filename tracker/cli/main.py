"""The entry point."""

import importlib
import os
import pkgutil
import sys

from tracker.cli import commands, screen
from tracker.cli.root import tracker

for _module in pkgutil.iter_modules(commands.__path__):
    importlib.import_module(f"{commands.__name__}.{_module.name}")

__all__ = ["main", "tracker"]


def main() -> None:
    screen.tolerate_any_encoding()
    try:
        tracker(prog_name="tracker")
    finally:
        try:
            sys.stdout.flush()
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
