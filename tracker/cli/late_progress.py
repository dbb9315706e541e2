"""A progress bar for work that may not be needed, such as an upgrade, or may follow a question."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from tracker.cli import screen


@contextmanager
def progress_once_begun(label: str) -> Iterator[Callable[[int, int], None]]:
    """Nothing is drawn, or even imported, before the first call. Calls after its end do nothing."""
    bars: list[Callable[[int, int], None]] = []
    over = False

    def show(done: int, total: int) -> None:
        if over:
            return
        if not bars:
            bars.append(stack.enter_context(screen.progress(label)))
        bars[0](done, total)

    with ExitStack() as stack:
        try:
            yield show
        finally:
            over = True
