"""Brings the built-in cards' lists up to the history's last day."""

import json
import sqlite3

from validator.cards.history.records import AS_SCRYFALL, GAME_CHANGERS, coverage, records
from validator.cards.names import fold

_CARD = """
SELECT cards.id, statuses, facts FROM names JOIN cards ON cards.id = names.card
JOIN legalities ON legalities.id = cards.legalities WHERE key = ? AND name = ?
"""


def apply_later_changes(database: sqlite3.Connection, cards_day: str) -> None:
    """A name that the cards lack is that of a newer card."""
    for change in (each for record in records() for each in record.changes):
        if change.date <= cards_day:
            continue
        for card, statuses, facts in database.execute(
            _CARD, (fold(change.card), change.card)
        ).fetchall():
            status = "not_legal" if change.status == "not_legal" else AS_SCRYFALL[change.status]
            if change.format == GAME_CHANGERS:
                flagged = json.dumps(json.loads(facts) | {"game_changer": status == "listed"})
                database.execute("UPDATE cards SET facts = ? WHERE id = ?", (flagged, card))
                continue
            changed = json.dumps(json.loads(statuses) | {change.format: status})
            row = database.execute("INSERT INTO legalities VALUES (NULL, ?)", (changed,)).lastrowid
            database.execute("UPDATE cards SET legalities = ? WHERE id = ?", (row, card))
    database.execute(
        "INSERT INTO meta VALUES ('bans_day', ?)", (max(cards_day, str(coverage().until)),)
    )
