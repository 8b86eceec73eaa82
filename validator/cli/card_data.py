"""Gets a command its card data, fetching it on the first run."""

import sys
from pathlib import Path

import click

from validator import settings
from validator.cards.store import SNAPSHOT_NAME, CardStore
from validator.errors import CardDataError
from validator.limits import MEGABYTE
from validator.service import Service

_PERCENT_A_LINE = 20


def open_service(cards: Path | None) -> Service:
    service = Service(cards, quick_start=True)
    if cards is None:
        sync_if_needed(service.store)
    return service


def sync_if_needed(store: CardStore) -> bool:
    """Whether it tried. A failure leaves the starter cards, or the damaged file to be reported."""
    if settings.offline() or _is_usable(store):
        return False
    click.echo("There is no usable card data yet, so it is fetched from Scryfall.", err=True)
    try:
        fetch()
    except CardDataError as error:
        fallback = "" if store.path.exists() else " Going on with the built-in starter cards."
        click.echo(f"{error}{fallback}", err=True)
    return True


def fetch(kind: str | None = None, force: bool = False) -> bool:
    from validator.cards.scryfall import Scryfall
    from validator.cards.sync import sync_from_scryfall

    return sync_from_scryfall(
        settings.data_dir(), Scryfall(settings.scryfall_url()), _Progress(), kind, force
    )


def default_store() -> CardStore:
    return CardStore(settings.data_dir() / SNAPSHOT_NAME)


def _is_usable(store: CardStore) -> bool:
    try:
        return store.path.exists() and not store.current().damaged
    except CardDataError:
        return False


class _Progress:
    """One line that rewrites itself on a terminal, and a line for each fifth in a log."""

    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty()
        self._shown = -1

    def __call__(self, received: int, size: int) -> None:
        percent = min(100, 100 * received // size) if size else 0
        step = percent if self._on_terminal else percent // _PERCENT_A_LINE
        if step != self._shown:
            self._shown = step
            line = f"Downloading cards: {percent:3}% of {size / MEGABYTE:.1f} MB"
            is_last = percent == 100
            click.echo(
                "\r" * self._on_terminal + line, err=True, nl=is_last or not self._on_terminal
            )
            if is_last:
                click.echo("Building the snapshot…", err=True)
