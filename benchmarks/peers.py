"""The peers, fed the local card file. Neither reaches the network."""

import asyncio
import gzip
import json
import logging
import sys
import time
from pathlib import Path


def mtg_mcp_server(cards_json: bytes, decks: list[str]):
    """It gets each list already split into its commander and its lines, and logs nothing."""
    import structlog

    structlog.configure(
        wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR),
        cache_logger_on_first_use=True,
    )
    from mtg_mcp_server.services.scryfall_bulk import ScryfallBulkClient
    from mtg_mcp_server.workflows.validation import deck_validate

    bulk = ScryfallBulkClient(base_url="http://127.0.0.1:1")
    bulk._parse(cards_json)
    bulk._loaded_at = time.monotonic()
    lists = [[line for line in deck.splitlines() if line[:1].isdigit()] for deck in decks]
    prepared = [(lines[0].partition(" ")[2], lines[1:]) for lines in lists]

    async def judge_all():
        return [
            await deck_validate(lines, "commander", commander=name, bulk=bulk)
            for name, lines in prepared
        ]

    loop = asyncio.new_event_loop()
    return lambda: loop.run_until_complete(judge_all())


def doubletap(cards: list[dict], decks: list[str], scratch: Path):
    from doubletap import db, formats, scryfall
    from doubletap.decks import parse_text_lines, resolve

    with gzip.open(scratch / "oracle.jsonl.gz", "wt", compresslevel=1) as file:
        file.writelines(json.dumps(card) + "\n" for card in cards)
    connection = db.connect(scratch / "doubletap.db")
    scryfall.load_cards(connection, scratch / "oracle.jsonl.gz")

    def judge(text):
        return formats.validate(
            connection, resolve(connection, parse_text_lines(text.splitlines()), "commander").deck
        )

    return lambda: [judge(text) for text in decks]


if __name__ == "__main__":
    mtg_mcp_server(Path(sys.argv[1]).read_bytes(), json.loads(Path(sys.argv[2]).read_text()))()
