"""Request IDs, JSON logs and Prometheus metrics. No log line ever holds a decklist."""

import itertools
import logging
import os
import random
import re
import time
import traceback
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from filelock import BaseFileLock, FileLock, Timeout
from flask import Flask, current_app, request
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Histogram,
    generate_latest,
    multiprocess,
    values,
)
from prometheus_client.metrics_core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from validator.api.answers import current_service
from validator.api.log_stream import LogStream
from validator.cache import Memo
from validator.decoding import encodable
from validator.errors import CardDataError, ValidatorError

logger = logging.getLogger("validator")

_USABLE_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_LONGEST_METHOD = 16
_LABELS_KEPT = 1_000
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = getattr(record, "fields", {})
        if record.exc_info:
            fields = fields | {"traceback": self.formatException(record.exc_info)}
        return log_line(record.levelname.lower(), record.getMessage(), fields)


def log_line(level: str, message: str, fields: Mapping[str, Any]) -> str:
    return msgspec.json.encode(
        {"time": datetime.now(UTC), "level": level, "message": encodable(message), **fields}
    ).decode()


def _lost_lines(count: int) -> str:
    message = "Nothing was reading the log, so lines were dropped."
    return f"{log_line('warning', message, {'dropped': count})}\n"


LOG = LogStream(_lost_lines)


class _CardData(Collector):
    """Read at each scrape, so every worker gives the same answer."""

    def collect(self) -> Iterable[Metric]:
        try:
            snapshot = current_service().store.current()
        except CardDataError:
            snapshot = None
        yield GaugeMetricFamily(
            "validator_ready", "1 if decks can be judged.", snapshot is not None
        )
        if snapshot:
            yield GaugeMetricFamily(
                "validator_card_data_age_seconds", "Age of the card data.", snapshot.age_seconds()
            )
            yield GaugeMetricFamily(
                "validator_starter_cards",
                "1 if only the starter cards are loaded.",
                snapshot.is_starter,
            )


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        requests = Counter(
            "validator_requests", "Requests answered.", ("route", "status"), registry=registry
        )
        seconds = Histogram(
            "validator_request_seconds",
            "Time to answer.",
            ("route",),
            registry=registry,
            buckets=_BUCKETS,
        )
        decks = Counter(
            "validator_decks", "Decks judged.", ("format", "verdict"), registry=registry
        )
        self.requests: Memo[tuple[str, str], Counter] = Memo(
            lambda key: requests.labels(*key), _LABELS_KEPT
        )
        self.seconds: Memo[str, Histogram] = Memo(seconds.labels, _LABELS_KEPT)
        self.decks: Memo[tuple[str, str], Counter] = Memo(
            lambda key: decks.labels(*key), _LABELS_KEPT
        )

    def exposition(self) -> bytes:
        """Under `serve`, each worker counts in a file of its own, and any can add them up."""
        scraped = CollectorRegistry()
        scraped.register(_CardData())
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            multiprocess.MultiProcessCollector(scraped)  # type: ignore[no-untyped-call]
        else:
            scraped.register(self._registry)
        return generate_latest(scraped)


def count_in_free_files() -> BaseFileLock | None:
    """A new worker counts on in the files of one that has ended, so that they do not pile up.

    They are its own for as long as it keeps the lock.
    """
    if folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        for number in itertools.count():
            with suppress(Timeout):
                lock = FileLock(Path(folder, f"{number}.lock"), timeout=0)
                lock.acquire()
                values.ValueClass = values.MultiProcessValue(partial(str, number))  # type: ignore[no-untyped-call]
                return lock
    return None


class Observer:
    """WSGI middleware, which costs a request less than Flask's hooks do."""

    def __init__(self, app: Flask) -> None:
        self._inner = app.wsgi_app
        self._metrics = app.extensions["metrics"] = Metrics()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        given = environ.get("HTTP_X_REQUEST_ID")
        request_id = (
            given if given and _USABLE_ID.fullmatch(given) else f"{random.getrandbits(64):016x}"
        )
        fields: dict[str, Any] = {
            "request_id": request_id,
            "method": environ["REQUEST_METHOD"][:_LONGEST_METHOD],
        }
        environ["validator.log"] = fields

        def observed(status: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
            seconds = time.perf_counter() - started
            rule = environ["werkzeug.request"].url_rule
            route = rule.rule if rule else "unmatched"
            code = status.partition(" ")[0]
            self._metrics.requests[route, code].inc()
            self._metrics.seconds[route].observe(seconds)
            fields.update(route=route, status=int(code), ms=round(seconds * 1e3, 2))
            _log_request(fields)
            headers += ("X-Request-ID", request_id), ("X-Content-Type-Options", "nosniff")
            return start_response(status, headers, error)

        return self._inner(environ, observed)


def _log_request(fields: Mapping[str, Any]) -> None:
    """Written straight out: `logging` would add a tenth to the time of a request."""
    LOG.write(f"{log_line('info', 'request', fields)}\n")


def current_metrics() -> Metrics:
    metrics: Metrics = current_app.extensions["metrics"]
    return metrics


def note(**fields: Any) -> None:
    """Add to this request's log line."""
    request.environ["validator.log"].update(fields)


def log_failure(error: Exception) -> None:
    """An unforeseen error's message may quote a decklist, so only its type and place are logged."""
    fields = {"request_id": request.environ["validator.log"]["request_id"]}
    if isinstance(error, ValidatorError):
        logger.error(str(error), extra={"fields": fields})
    else:
        fields["traceback"] = "".join(traceback.format_tb(error.__traceback__))
        logger.error(type(error).__name__, extra={"fields": fields})
