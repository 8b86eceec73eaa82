from datetime import UTC, datetime
from pathlib import Path

import click

from validator import settings
from validator.cli.card_data import default_store, fetch
from validator.errors import CardDataError, InputError

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.option(
    "--from",
    "cards",
    type=_FILE,
    help="Import this bulk file: JSON Lines or an array, gzipped or not.",
)
@click.option("--sets", type=_FILE, help="With --from: Scryfall's answer to /sets.")
@click.option(
    "--date",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="With --from: the day of the file's cards, if its name lacks Scryfall's stamp.",
)
@click.option(
    "--bulk",
    type=click.Choice(["default_cards", "all_cards"]),
    help="all_cards adds names in every language, and is five times the size. "
    "Later syncs keep the choice.",
)
@click.option("--force", is_flag=True, help="Download even if nothing has changed.")
@click.option(
    "--insist", is_flag=True, help="Take data that looks older or worse than the present."
)
def sync(
    cards: Path | None,
    sets: Path | None,
    date: datetime | None,
    bulk: str | None,
    force: bool,
    insist: bool,
) -> None:
    """Fetch the cards from Scryfall, or import them from a file."""
    from validator.cards.sync import sync_from_file

    if (sets or date) and not cards:
        raise InputError(f"{'--sets' if sets else '--date'} goes with --from.")
    changed = True
    if cards:
        day = date.replace(tzinfo=UTC) if date else None
        sync_from_file(settings.data_dir(), cards, sets, day, insist=insist)
    elif settings.offline():
        raise CardDataError(
            "VALIDATOR_OFFLINE is set, so nothing is fetched. --from imports a file."
        )
    else:
        changed = fetch(bulk, force, insist=insist)
    snapshot = default_store().current()
    outcome = "Synced" if changed else "Already up to date:"
    click.echo(f"{outcome} {snapshot.card_count:,} cards as of {snapshot.updated_at}.")
    if snapshot.date_is_guessed:
        click.echo(
            "Warning: that is when the file was last written, since its name has no stamp of "
            "Scryfall's. If the cards are older, import them again with --date.",
            err=True,
        )
