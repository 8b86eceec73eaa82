"""Lets the caller stop work that is under way. Work is only ever stopped, never cut short.

`Budget` calls `checkpoint` whenever it is spent. Without a watch, as in the library and the
command, nothing here does anything.
"""

import time
from contextvars import ContextVar


class StoppedError(Exception):
    """No `ValidatorError`, so that it can never become one deck's result."""


class AbandonedError(StoppedError):
    """Nobody waits for the answer any more."""


class OutOfTimeError(StoppedError):
    """The request has used up its processor time."""


class Watch:
    """Watches the thread that enters it. Any other thread may call `abandon`.

    `seconds` are that thread's processor time, so a busy machine brings the deadline no nearer.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._is_abandoned = False

    def __enter__(self) -> None:
        self._earliest_end = time.monotonic() + self._seconds
        self._end = time.thread_time() + self._seconds
        self._token = _current.set(self)

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)

    def abandon(self) -> None:
        self._is_abandoned = True

    def check(self) -> None:
        if self._is_abandoned:
            raise AbandonedError
        # The wall clock is the cheaper one to read, and never runs behind the processor's.
        if time.monotonic() >= self._earliest_end and time.thread_time() >= self._end:
            raise OutOfTimeError

    def before_slow_work(self) -> None:
        self.check()


_current: ContextVar[Watch | None] = ContextVar("watch", default=None)


def checkpoint() -> None:
    """Raises if the work should stop. Call it in any loop that the input can make long."""
    if watch := _current.get():
        watch.check()


def before_slow_work() -> None:
    """A checkpoint before a step that may take long, and so must not run on the event loop."""
    if watch := _current.get():
        watch.before_slow_work()
