"""Deck-check sheets: one file that needs no other, and prints a page for each list."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, StrictUndefined, Template
from markupsafe import Markup

from validator.cache import Memo
from validator.cards.names import fold
from validator.report import reading
from validator.report.message import told
from validator.report.model import Json
from validator.report.run import (
    data_warning,
    printable,
    problems,
    provenance,
    tally,
    whereabouts,
    worst_first,
)

_LINES_KEPT = 50_000
_LINE = Markup("<li><b>{1}</b> {0}</li>")


def render_run(run: Json) -> str:
    """The sheets are in the order of the players' names, as a judge files them."""
    results = run["results"]
    # An event's decks share most of their lines, and escaping each anew is most of the work.
    lines: Memo[tuple[str, int], Markup] = Memo(
        lambda card: _LINE.format(printable(card[0]), card[1]), _LINES_KEPT
    )
    return _template().render(
        sheets=sorted(results, key=lambda result: fold(result["id"])),
        faulty=list(filter(problems, worst_first(run))),
        notes=[*reading.tables_read(run), *reading.superseded(run)],
        tally=tally(run),
        provenance=provenance(results),
        warning=data_warning(results),
        card_lines=lambda cards: Markup("".join([lines[card] for card in cards.items()])),
    )


def _zones(result: Json) -> dict[str, list[Json]]:
    zones: dict[str, list[Json]] = {}
    for group in result.get("checklist", ()):
        zones.setdefault(group["zone"], []).append(group)
    return zones


@cache
def _template() -> Template:
    environment = Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    environment.filters |= {"printable": printable, "total": lambda cards: sum(cards.values())}
    environment.globals |= {
        "problems": problems,
        "told": told,
        "whereabouts": whereabouts,
        "zones": _zones,
    }
    return environment.from_string((files(__package__) / "deck_check.html").read_text("utf-8"))
