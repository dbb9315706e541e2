"""The `tracker` group with every command on it."""

import importlib
import pkgutil

from tracker.cli import commands
from tracker.cli.root import tracker

for _module in pkgutil.iter_modules(commands.__path__):
    importlib.import_module(f"{commands.__name__}.{_module.name}")

__all__ = ["tracker"]
