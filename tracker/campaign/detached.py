"""Work that goes on after a command has ended."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress


def run_detached(
    module: str, location: str, *arguments: str, then: Callable[[], None] = lambda: None
) -> None:
    """Run a module on a campaign, in a process that holds neither our terminal nor our pipes.

    `then` is called when it has ended, if this process is still there.
    """
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        # A database's address may hold a password, which others could read in an argument.
        env=os.environ | {"TRACKER_CAMPAIGN": location},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )

    def watch() -> None:
        process.wait()
        then()

    threading.Thread(target=watch, daemon=True).start()


class OneAtATime:
    """Runs a module for a campaign. Of the runs that are asked for meanwhile, the last follows."""

    def __init__(self, module: str, location: str) -> None:
        self._module, self._location = module, location
        self._lock = threading.Lock()
        self._running = False
        self._next: tuple[str, ...] | None = None

    def run(self, *arguments: str) -> None:
        with self._lock:
            self._next = arguments
            if not self._running:
                self._start_next()

    def close(self) -> None:
        """A run that still waits begins now."""
        with self._lock, suppress(OSError):
            self._start_next()

    def _start_next(self) -> None:
        arguments, self._next, self._running = self._next, None, False
        if arguments is not None:
            run_detached(self._module, self._location, *arguments, then=self.close)
            self._running = True
