"""Bounded caches: one by count, whose hits cost no more than a dictionary's, and one by bytes."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """Computes missing values, and starts afresh when it is full."""

    def __init__(self, compute: Callable[[Key], Value], most: int) -> None:
        self._compute = compute
        self._most = most

    def __missing__(self, key: Key) -> Value:
        return self.keep(key, self._compute(key))

    def keep(self, key: Key, value: Value) -> Value:
        """Also for a value that was computed along with others."""
        if len(self) >= self._most:
            self.clear()
        self[key] = value
        return value


class Shelf(Generic[Key, Value]):
    """Keeps the values last used, up to a sum of bytes, and always the very last."""

    def __init__(self, weigh: Callable[[Value], int], most_bytes: int) -> None:
        self._weigh, self._most_bytes = weigh, most_bytes
        self._values: dict[Key, tuple[Value, int]] = {}
        self._bytes = 0
        self._lock = threading.Lock()

    def get(self, key: Key) -> Value | None:
        kept = self._values.get(key)
        return kept[0] if kept else None

    def put(self, key: Key, value: Value) -> None:
        """Also for a value that is used again, which is weighed anew."""
        weight = self._weigh(value)
        with self._lock:
            _, weight_before = self._values.pop(key, (value, 0))
            self._values[key] = value, weight
            self._bytes += weight - weight_before
            while self._bytes > self._most_bytes and len(self._values) > 1:
                self._bytes -= self._values.pop(next(iter(self._values)))[1]
