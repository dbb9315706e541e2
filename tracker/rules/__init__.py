"""The rules: pure functions from a state, a command and dice to events.

This is the registry. Importing a folder's modules registers its commands, events and system.
"""

import importlib
import pkgutil

FOLDERS = (
    "table",
    "squadron",
    "disputes",
    "hit_location",
    "dogfight",
    "shooting",
    "dirtside",
    "fire_and_dice",
)

for _folder in FOLDERS:
    _package = importlib.import_module(f"{__name__}.{_folder}")
    for _module in pkgutil.iter_modules(_package.__path__):
        importlib.import_module(f"{_package.__name__}.{_module.name}")
