"""Request IDs, JSON logs and Prometheus metrics. No log line ever holds a decklist."""

import json
import logging
import os
import re
import time
import traceback
from collections.abc import Iterable
from typing import Any

from flask import Flask, Response, current_app, request
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, multiprocess
from prometheus_client.metrics_core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from validator.api.answers import current_service
from validator.cache import Memo
from validator.errors import CardDataError, ValidatorError

logger = logging.getLogger("validator")

_USABLE_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        moment = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(record.created))
        line = {
            "time": f"{moment}.{int(record.msecs):03}Z",
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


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
        self.requests: Memo[tuple[str, int], Counter] = Memo(
            lambda key: requests.labels(*key), 1_000
        )
        self.seconds: Memo[str, Histogram] = Memo(seconds.labels, 1_000)
        self.decks: Memo[tuple[str, str], Counter] = Memo(lambda key: decks.labels(*key), 1_000)

    def exposition(self) -> bytes:
        """Under `serve`, each worker counts in a file of a shared folder, and any can add them up."""
        scraped = CollectorRegistry()
        scraped.register(_CardData())
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            multiprocess.MultiProcessCollector(scraped)  # type: ignore[no-untyped-call]
        else:
            scraped.register(self._registry)
        return generate_latest(scraped)


def install(app: Flask) -> None:
    metrics = app.extensions["metrics"] = Metrics()

    @app.before_request
    def start() -> None:
        environ = request.environ
        given = environ.get("HTTP_X_REQUEST_ID", "")
        request_id = given if _USABLE_ID.fullmatch(given) else os.urandom(8).hex()
        environ["validator.log"] = {"request_id": request_id}
        environ["validator.start"] = time.perf_counter()

    @app.after_request
    def finish(response: Response) -> Response:
        environ, rule = request.environ, request.url_rule
        fields, status = environ["validator.log"], response.status_code
        seconds = time.perf_counter() - environ["validator.start"]
        route = rule.rule if rule else "unmatched"
        metrics.requests[route, status].inc()
        metrics.seconds[route].observe(seconds)
        response.headers.add("X-Request-ID", fields["request_id"])
        response.headers.add("X-Content-Type-Options", "nosniff")
        fields.update(
            method=environ["REQUEST_METHOD"], route=route, status=status, ms=round(seconds * 1e3, 2)
        )
        logger.info("request", extra={"fields": fields})
        return response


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
