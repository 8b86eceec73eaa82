"""What one request may cost. Work is charged here as it is done, by whatever does it.

Work is counted in steps of about a microsecond, which are the same on every machine. The deadline
is in processor time, so that waiting behind other requests brings it no nearer.
"""

import time
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

import msgspec

from validator import limits, settings
from validator.watch import checkpoint

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Of the simple tests of one card in which a selector or a rule gives its cost.
TESTS_A_STEP = 8

# Outside the service, a call has the shares of a large request, and no deadline.
_SHARES_OF_A_CALL = 8
# A request that is late with so few of its steps used is on a slow machine, and gets more time.
_LIGHT, _PATIENCE_IF_LIGHT = 0.5, 3
_BYTES_A_FURTHER_SHARE = 6 * limits.MEGABYTE
_MOST_BYTES = 512 * limits.MEGABYTE
_CHARACTERS_A_STEP = 32
# Text is held several times over: in objects, encoded, and on its way out.
_BYTES_A_CHARACTER = 4


class Cost(NamedTuple):
    steps: int
    size: int


class Budget:
    """Is charged for all that its thread does inside the `with`. It starts with one share."""

    # Most decks take less than any budget allows, and so need none worked out.
    _most_steps: float = 20_000
    _most_bytes: float = limits.MEGABYTE
    _most_seconds = 0.02
    _knows_limits = False
    steps = bytes = 0

    def __init__(self, shares: float = 1, has_deadline: bool = True) -> None:
        self.kept: dict[Hashable, Any] = {}
        self._shares, self._has_deadline = shares, has_deadline

    def __enter__(self) -> "Budget":
        self._started, self._outer = time.monotonic(), current()
        self._started_working = time.thread_time() if self._has_deadline or self._outer else 0
        self._token = _current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)
        if self._outer:  # Work that is done apart brings its deadline no nearer.
            self._outer._started_working += time.thread_time() - self._started_working

    def widen(self, shares: float) -> None:
        if shares > self._shares:
            self._shares = shares
            self._work_out_limits()

    def charge(self, steps: int, size: int) -> None:
        self.steps += steps
        self.bytes += size
        # The wall clock is the cheaper one to read, and never runs behind the processor's.
        is_late = self._has_deadline and time.monotonic() - self._started >= self._most_seconds
        if is_late or self.steps > self._most_steps or self.bytes > self._most_bytes:
            self._enforce()

    def _enforce(self) -> None:
        if not self._knows_limits:
            self._work_out_limits()
        if self.steps > self._most_steps:
            raise limits.WORK.for_a_request(self._most_steps)
        if self.bytes > self._most_bytes:
            raise limits.MEMORY.for_a_request(self._most_bytes)
        is_light = self.steps < self._most_steps * _LIGHT
        seconds = self._most_seconds * (_PATIENCE_IF_LIGHT if is_light else 1)
        if self._has_deadline and time.thread_time() - self._started_working >= seconds:
            raise limits.PROCESSOR_TIME.for_a_request(seconds * 1_000)

    def _work_out_limits(self) -> None:
        shares, factor = self._shares, settings.budget_factor()
        self._knows_limits = True
        size = min(limits.MEMORY.most + _BYTES_A_FURTHER_SHARE * (shares - 1), _MOST_BYTES)
        self._most_bytes = size * factor
        self._most_steps = limits.WORK.most * shares * factor
        self._most_seconds = limits.PROCESSOR_TIME.most / 1_000 * shares * factor


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)
current = _current.get


def spend(steps: int, size: int = 0) -> None:
    """For work, and for the `size` in bytes of what it makes. It also stops abandoned work."""
    checkpoint()
    if budget := current():
        budget.charge(steps, size)


def borrow(size: int) -> None:
    """For memory that is given back before anything else is made."""
    spend(0, size)
    spend(0, -size)


def spend_on_text(length: int, is_kept: bool = True) -> None:
    spend(length // _CHARACTERS_A_STEP, length * _BYTES_A_CHARACTER * is_kept)


def spend_on_answer(part: object, is_kept: bool = True) -> None:
    """By its length as JSON, since one long text may stand in many places of it."""
    if current():
        spend_on_text(len(msgspec.json.encode(part)), is_kept)


def measured(work: Callable[[], Result]) -> tuple[Result, Cost]:
    if (budget := current()) is None:
        with apart():
            return measured(work)
    steps, size = budget.steps, budget.bytes
    return work(), Cost(budget.steps - steps, budget.bytes - size)


def once(key: Hashable, compute: Callable[[], Result]) -> Result:
    """What one request asks for again and again is worked out, and paid for, once."""
    if (budget := current()) is None:
        return compute()
    if key not in budget.kept:
        budget.kept[key] = compute()
    result: Result = budget.kept[key]
    return result


def allow_for(size: float) -> None:
    """Gives the request a share for each part of so many bytes."""
    if budget := current():
        budget.widen(min(size, limits.BYTES_WITH_A_SHARE) / limits.BYTES_A_SHARE)


def apart() -> Budget:
    """For work that is no request's, or that serves all of them."""
    return Budget(_SHARES_OF_A_CALL, has_deadline=False)


def budgeted(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A call outside any request gets a budget of its own."""

    @wraps(function)
    def within_a_budget(*given: Arguments.args, **named: Arguments.kwargs) -> Result:
        if current():
            return function(*given, **named)
        with apart():
            return function(*given, **named)

    return within_a_budget
