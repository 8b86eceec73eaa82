"""Gives each request its budget, and keeps slow work off the event loop."""

import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response

from validator.budget import Budget
from validator.watch import AbandonedError, Watch

# nginx's status for a client that has left. Only the log and the metrics see it.
CLIENT_GONE = 499
_SECONDS_ON_THE_LOOP = 0.01
_PAUSE_SECONDS, _SECONDS_BETWEEN_PAUSES = 0.000_05, 0.002


class NeedsThread(BaseException):
    """Passes through Flask unlogged, so that the request can start again on a thread."""


class LoopWatch(Watch):
    """No route changes anything, so a request that proves slow can simply be run again."""

    def __init__(self) -> None:
        super().__init__()
        self._end = time.monotonic() + _SECONDS_ON_THE_LOOP

    def check(self) -> None:
        if time.monotonic() > self._end:
            raise NeedsThread

    def before_slow_work(self) -> None:
        raise NeedsThread


class ThreadWatch(Watch):
    """Pauses now and then, so that the event loop gets its turn.

    Python's own switching fails where a thread lets go of the interpreter often and briefly, as
    it does to unpack or to query, since the thread always takes it back first.
    """

    _next_pause = 0.0

    def check(self) -> None:
        super().check()
        if time.monotonic() > self._next_pause:
            time.sleep(_PAUSE_SECONDS)
            self._next_pause = time.monotonic() + _SECONDS_BETWEEN_PAUSES


def install(app: Flask) -> None:
    inner = app.wsgi_app

    def with_a_budget(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with Budget():
            return inner(environ, start_response)

    app.wsgi_app = with_a_budget  # type: ignore[method-assign]
    app.register_error_handler(AbandonedError, lambda _: Response(status=CLIENT_GONE))
