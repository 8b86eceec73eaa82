from pathlib import Path

import click

from validator.cli import common
from validator.cli.card_data import open_service
from validator.cli.check import refuse_starter_gaps
from validator.report.json_text import dump
from validator.report.text import render_legality


@click.command()
@click.argument("path")
@common.commander_option
@common.names_option
@common.date_option
@common.cards_option
@common.text_or_json_option
def legality(
    path: str,
    commanders: tuple[str, ...],
    names: str | None,
    date: str | None,
    cards: Path | None,
    output: str,
) -> None:
    """Tell which formats a deck is legal in, and why not the others.

    PATH is a deck file, or - for standard input.
    """
    answer = open_service(cards).legality(common.read_file(path), commanders, names, date)
    common.show(dump(answer) if output == "json" else render_legality(answer, common.paint))
    if not answer["legal_in"]:
        refuse_starter_gaps(answer["results"])
