"""Runs the production server, and keeps its card data fresh."""

import logging.config
import multiprocessing
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from typing import Any

from granian.constants import HTTPModes, Interfaces
from granian.server.mp import MPServer

from validator import settings
from validator.api.observe import LOG, logger
from validator.cards import combo_choice
from validator.cards.combos import combos_in
from validator.cards.snapshot import SECONDS_A_DAY
from validator.cards.store import CardStore
from validator.errors import CardDataError, InputError
from validator.service import Service, describe_card_data

DRAIN_SECONDS = 25
LOG_CONFIG = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "validator.api.observe.JsonFormatter"}},
    "handlers": {
        "json": {
            "class": "logging.StreamHandler",
            "formatter": "json",
            "stream": "ext://validator.api.observe.LOG",
        }
    },
    "loggers": {
        name: {"handlers": ["json"], "level": "INFO", "propagate": False}
        for name in ("validator", "_granian")
    },
}

_LOOK_SECONDS = 1
_RECHECK_SECONDS = 600
_FIRST_RETRY_SECONDS = 15
_LONGEST_RETRY_SECONDS = 3600


def run(host: str, port: int, workers: int, combos: bool = False) -> None:
    service = Service()
    gaps = service.check_custom_rulesets()
    address = _free_address(host, port)
    LOG.detach()
    logging.config.dictConfig(LOG_CONFIG)
    for gap in gaps:
        logger.warning(gap)
    _log_card_data(service.store)
    if combos:
        _ask_for_combos(service.store)
    # A forked worker would inherit this process's threads and open snapshot.
    multiprocessing.set_start_method("spawn", force=True)
    refresher = Refresher(service.store)
    with tempfile.TemporaryDirectory(prefix="deck-validator-") as metrics_folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_folder
        server = _Server(
            "validator.api.gateway:Gateway",
            address,
            port,
            interface=Interfaces.RSGI,
            factory=True,
            workers=workers,
            http=HTTPModes.http1,
            websockets=False,
            backpressure=1024,
            respawn_failed_workers=True,
            workers_kill_timeout=DRAIN_SECONDS,
            log_dictconfig=LOG_CONFIG,
        )
        if not settings.offline():
            refresher.start()
        try:
            server.serve()
        finally:
            refresher.stop()


class _Server(MPServer):
    def _respawn_workers(self, workers: list[int], *given: Any, **named: Any) -> None:
        """granian would replace them all, at 3.5 seconds each, before it heeded a SIGTERM."""
        for worker in workers:
            if not self.interrupt_signal:
                super()._respawn_workers([worker], *given, **named)


class Refresher(threading.Thread):
    """Syncs when the snapshot is missing, damaged or a day old, or is behind on its combos.

    The sync is a process of its own, so its memory and its failures stay out of the server.
    """

    def __init__(self, store: CardStore) -> None:
        super().__init__(daemon=True)
        self._store = store
        self._stopping = threading.Event()
        self._sync: subprocess.Popen[str] | None = None
        self._wait = _FIRST_RETRY_SECONDS
        self._next_try = 0.0
        self._has_failed = False

    def run(self) -> None:
        checked = time.monotonic()
        while not self._stopping.wait(_LOOK_SECONDS):
            now = time.monotonic()
            if now - checked > _RECHECK_SECONDS:
                # A new store reads the whole file again, and so finds damage that left no trace.
                self._store, checked = CardStore(self._store.path), now
            if not self._is_due():
                self._wait, self._next_try = _FIRST_RETRY_SECONDS, 0
            elif now >= self._next_try:
                self._run_sync()
                self._next_try = time.monotonic() + self._wait
                self._wait = min(2 * self._wait, _LONGEST_RETRY_SECONDS)

    def stop(self) -> None:
        self._stopping.set()
        if self._sync:
            self._sync.terminate()

    def _is_due(self) -> bool:
        try:
            snapshot = self._store.current()
            book = combos_in(snapshot)
        except CardDataError:
            return True
        is_behind = self._has_failed or not (book and book.version)
        if is_behind and combo_choice.is_on(self._store.path.parent):
            return True
        is_fresh = snapshot.age_seconds() <= SECONDS_A_DAY and not snapshot.is_dated_ahead()
        return not is_fresh or bool(self._store.failure) or not self._store.file.exists()

    def _run_sync(self) -> None:
        logger.info("Asking Scryfall for its current cards, in the background.")
        command = [sys.executable, "-P", "-m", "validator", "sync"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as sync:
            self._sync = sync
            outcome = sync.communicate()[0].strip().rpartition("\n")[2]
        self._has_failed = bool(sync.returncode)
        logger.log(
            logging.WARNING if sync.returncode else logging.INFO, f"Background sync: {outcome}"
        )


def _ask_for_combos(store: CardStore) -> None:
    try:
        if not settings.offline():
            combo_choice.turn_on(store.path.parent)
        elif not combos_in(store.current()):
            logger.warning(
                "VALIDATOR_OFFLINE is set, so no combos are fetched. "
                "`deck-validator sync --combos-from FILE` imports them."
            )
    except CardDataError as error:
        logger.warning(f"No combos are fetched. {error}")


def _log_card_data(store: CardStore) -> None:
    try:
        card_data = describe_card_data(store.current())
    except CardDataError as error:
        logger.error(f"Not ready. {error}")
        return
    level = logging.WARNING if card_data["warning"] else logging.INFO
    logger.log(
        level,
        card_data["warning"] or "The card data is loaded.",
        extra={"fields": {"card_data": card_data}},
    )


def _free_address(host: str, port: int) -> str:
    """granian would share a port with another server in silence, and it resolves no names."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0])
        socket.create_server((str(address[0]), port), family=family).close()
    except OSError as error:
        raise InputError(f"Cannot listen on {host}:{port}: {error.strerror}.") from None
    return str(address[0])
