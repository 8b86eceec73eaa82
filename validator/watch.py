"""Lets the caller stop work that is under way. Work is only ever stopped, never cut short.

Spending from the budget is a checkpoint. Without a watch, as in the library and the command,
nothing here does anything.
"""

from contextvars import ContextVar


class AbandonedError(Exception):
    """Nobody waits for the answer. No `ValidatorError`, so it never becomes one deck's result."""


class Watch:
    """Watches the thread that enters it. Any other thread may call `abandon`."""

    def __init__(self) -> None:
        self._is_abandoned = False

    def __enter__(self) -> None:
        self._token = _current.set(self)

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)

    def abandon(self) -> None:
        self._is_abandoned = True

    def check(self) -> None:
        if self._is_abandoned:
            raise AbandonedError

    def before_slow_work(self) -> None:
        self.check()


_current: ContextVar[Watch | None] = ContextVar("watch", default=None)


def checkpoint() -> None:
    if watch := _current.get():
        watch.check()


def before_slow_work() -> None:
    """A checkpoint before a step that may take long, and so must not run on the event loop."""
    if watch := _current.get():
        watch.before_slow_work()
