"""Answers a request whose work was stopped, and keeps slow work off the event loop."""

from typing import Any

from flask import Flask, Response, current_app

from validator import limits
from validator.watch import AbandonedError, OutOfTimeError, StoppedError, Watch

# nginx's status for a client that has left. Only the log and the metrics see it.
CLIENT_GONE = 499
_SECONDS_ON_THE_LOOP = 0.01


class NeedsThread(BaseException):
    """Passes through Flask unlogged, so that the request can start again on a thread."""


class LoopWatch(Watch):
    """No route changes anything, so a request that proves slow can simply be run again."""

    def __init__(self) -> None:
        super().__init__(_SECONDS_ON_THE_LOOP)

    def check(self) -> None:
        try:
            super().check()
        except StoppedError:
            raise NeedsThread from None

    def before_slow_work(self) -> None:
        raise NeedsThread


def install(app: Flask) -> None:
    app.register_error_handler(AbandonedError, lambda _: Response(status=CLIENT_GONE))
    app.register_error_handler(OutOfTimeError, _out_of_time)


def _out_of_time(_: OutOfTimeError) -> Any:
    return current_app.handle_user_exception(limits.PROCESSOR_TIME.error())
