"""What a release promised: its files still open, and its surface has only grown."""

import inspect
import json
from contextlib import closing

import click
import pytest

import validator
from tests.support.decks import ROOT
from tools.openapi import build_spec
from validator import Validator
from validator.cards.combos import combos_in
from validator.cards.snapshot import Snapshot
from validator.cli import COMMANDS, main
from validator.report.codes import CODES
from validator.rules.kinds import KINDS
from validator.selectors.terms import TERMS_BY_KEYWORD
from validator.selectors.traits import CARD_TRAITS, PRINTING_TRAITS
from validator.selectors.values import VALUES
from validator.service import Service

RELEASED = ROOT / "tests" / "released"
DECK = """Commander
1 Chief

Deck
2 Cub (OLD) 1
1 Outlaw
1 Funke
1 Mine
6 Forest

Cupboard
1 Chief
2 Cub
1 Outlaw
1 Own Card
"""


def test_a_ruleset_and_a_snapshot_of_version_1_judge_as_they_did():
    report = Validator(cards=RELEASED / "cards-v1.snapshot").validate(
        DECK, RELEASED / "ruleset-v1.yaml"
    )
    assert [(each.rule, each.code, *each.cards) for each in report.findings] == [
        ("bans", "banned", "Spark // Ember"),
        ("rare", "restricted", "Cub"),
        ("pair", "banned_together", "Cub", "Outlaw"),
        ("lands", "too_few_cards"),
        ("colors", "too_many_values", "Spark // Ember"),
        ("tribe", "value_not_shared"),
        ("stocked", "not_in_pool", "Spark // Ember"),
        ("points", "too_many_points", "Cub"),
        ("level", "above_tier", "Chief", "Cub", "Outlaw"),
        ("places", "slots_mismatch"),
        ("sides", "classes_unbalanced"),
        ("color-identity", "outside_color_identity", "Spark // Ember"),
        ("hello", "note"),
    ]


def test_a_snapshot_of_version_1_finds_cards_by_id():
    deck = {
        "main": [
            {"arena_id": 11},
            {"mtgo_id": 21},
            {"oracle_id": "cub"},
            {"scryfall_id": "cub-1"},
            {"set": "ol", "collector_number": "1"},
        ]
    }
    report = Validator(cards=RELEASED / "cards-v1.snapshot").validate(deck, "modern")
    assert len(report.findings[-1].paths) == 5


def test_a_snapshot_of_version_2_opens_whole():
    path = RELEASED / "cards-v2.snapshot"
    search = Validator(cards=path).cards
    for q, names in {
        "usd=3 eur=1.75 tix=0.02 a:other border:white frame:1997": ["Chief"],
        "usd=12 loy=4 frame:showcase o:untap": ["Walker"],
        "b:antiquity": ["Chief", "Walker"],
        "produces:c": ["Rock"],
    }.items():
        assert [card["name"] for card in search(q)["cards"]] == names
    with closing(Snapshot.open(path)) as snapshot:
        prices = [str(snapshot.find("Chief").price(each)) for each in ("usd", "eur", "tix")]
        assert prices == ["2.50", "1.75", "0.02"]
        book, deck = combos_in(snapshot), dict.fromkeys(["Chief", "Walker", "Rock"], 1)
        assert (snapshot.today, book.day, book.count) == ("2026-01-01", "2026-01-02", 2)
        assert [
            (combo.id, combo.tag, names, combo.templates, combo.results)
            for combo, names in book.find(deck, ["Chief"])
        ] == [
            ("1-2", "R", ["Chief", "Walker"], (), "Infinite Elves"),
            ("1-2-3", "C", ["Chief", "Walker", "Rock"], ("An Elf",), ""),
        ]
        assert [held.combo.id for held in book.find(deck, [])] == ["1-2-3"]


def api_surface(node, path=""):
    """Every route, status, media type, parameter, field, type and enumerated value."""
    if isinstance(node, dict):
        for key, value in node.items():
            is_prose = key in (
                "description",
                "summary",
                "example",
                "examples",
                "tags",
            ) and not path.endswith("properties")
            # A request may come to need less, but an answer must go on giving what it gave.
            if not is_prose and not (key == "required" and "Request" in path):
                yield from api_surface(value, f"{path}/{key}") if value != {} else [f"{path}/{key}"]
    elif isinstance(node, list):
        for item in node:
            yield from api_surface(
                item,
                f"{path}/{item['name']}" if isinstance(item, dict) and "name" in item else path,
            )
    else:
        yield f"{path}={node}"


def surface():
    spec, service, context = build_spec(), Service(), click.Context(main)
    rulesets = {document.id: service.ruleset(document.id) for document in service.catalog.formats()}
    methods = Validator.__init__, Validator.validate
    return {
        "api": [*api_surface(spec["paths"]), *api_surface(spec["components"])],
        "requests": sorted(
            f"{name} needs {each.get('required')}"
            for name, each in spec["components"]["schemas"].items()
            if "Request" in name
        ),
        "finding codes": list(CODES),
        "flags": [
            f"{name} {flag}"
            for name in COMMANDS
            for each in main.get_command(context, name).params
            for flag in each.opts
        ],
        "python": [
            *validator.__all__,
            *(
                f"{m.__name__} {at} {name}"
                for m in methods
                for at, name in enumerate(inspect.signature(m).parameters)
            ),
        ],
        "formats": [
            f"{name} {key}"
            for name, each in rulesets.items()
            for key in (*each.flat.rules, *each.flat.parameters, *each.flat.top.get("aliases"))
        ],
        "parts": [path.stem for path in sorted(ROOT.glob("rulesets/parts/*.yaml"))],
        "rule options": [
            f"{name} {key}" for name, kind in KINDS.items() for key in kind.declared()
        ],
        "selectors": [
            *TERMS_BY_KEYWORD,
            *(f"is:{word}" for word in CARD_TRAITS | PRINTING_TRAITS),
            *VALUES,
        ],
    }


PINNED = json.loads((RELEASED / "surface.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def current(isolated_environment):
    return surface()


@pytest.mark.parametrize("part", PINNED)
def test_the_surface_only_grows(current, part):
    assert sorted(set(PINNED[part]) - set(current[part])) == []
