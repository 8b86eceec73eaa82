"""The few built-in cards that serve the examples until a sync has run."""

import hashlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from validator.cards import importer
from validator.cards.bulk import BulkCard, BulkSet
from validator.cards.custom import complete
from validator.cards.snapshot import Snapshot

STARTER_FILE = Path(__file__).with_name("starter.txt")

_STATUS_MARKS = {"!": "banned", "^": "restricted", "-": "not_legal"}
_RARITIES = {"c": "common", "u": "uncommon"}
_FACE_FIELDS = ("name", "mana_cost", "type_line", "oracle_text")


def load_starter() -> Snapshot:
    text = STARTER_FILE.read_text("utf-8")
    rows = [
        [cell.strip() for cell in line.split("|")]
        for line in text.splitlines()
        if line[:1] not in "#"
    ]
    meta = {row[1]: row[2] for row in rows if row[0] == "@meta"}
    pools = {row[1]: row[2].split() for row in rows if row[0] == "@pool"}
    sets = [BulkSet(*row[1:]) for row in rows if row[0] == "@set"]
    printings = (each for row in rows if row[0][0] != "@" for each in _printings(row, pools))
    database = sqlite3.connect(":memory:", check_same_thread=False)
    importer.write_tables(database, printings, sets, meta)
    return Snapshot(database, hashlib.sha256(text.encode()).hexdigest()[:16])


def _printings(row: list[str], pools: dict[str, list[str]]) -> Iterator[BulkCard]:
    name, cost, type_line, statuses, printed, keywords, text, extras = (*row, *[""] * 8)[:8]
    columns = (
        column.split(" // ") for column in (name, cost, type_line, text.replace(" ¶ ", "\n"))
    )
    faces: list[dict[str, Any]] = [{} for _ in name.split(" // ")]
    for field, parts in zip(_FACE_FIELDS, columns, strict=True):
        for face, part in zip(faces, parts, strict=False):
            face[field] = part.strip("-")
    facts = {"name": name, "card_faces": faces} if len(faces) > 1 else faces[0]
    facts["keywords"] = [word for word in keywords.split(", ") if word]
    facts = complete(facts | msgspec.json.decode(f"{{{extras}}}"))
    legalities = msgspec.Raw(msgspec.json.encode(_legalities(statuses.split(), pools)))
    card = msgspec.convert(facts | {"games": ["paper"]}, BulkCard)
    for mark in printed.split() or [""]:
        where = {"rarity": _RARITIES[mark]} if mark in _RARITIES else {"set": mark.strip("*")}
        yield msgspec.structs.replace(card, legalities=legalities, oversized="*" in mark, **where)


def _legalities(marks: list[str], pools: dict[str, list[str]]) -> dict[str, str]:
    statuses = {key: "not_legal" for keys in pools.values() for key in keys}
    for mark in marks:
        name = mark.lstrip("".join(_STATUS_MARKS))
        statuses |= dict.fromkeys(pools.get(name, [name]), _STATUS_MARKS.get(mark[0], "legal"))
    return statuses
