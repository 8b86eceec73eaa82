import requests

from tests.support.combos import CARDS, LEADER, combo_bytes, variant
from tests.support.decks import led
from tests.support.scryfall import FakeScryfall
from tests.support.server import COMMAND, Server, wait_for


def test_serve_adds_combos_to_fresh_cards_in_the_background(cli, data_dir, tmp_path, monkeypatch):
    with FakeScryfall(CARDS) as scryfall, FakeScryfall([]) as spellbook:
        spellbook.file = combo_bytes([variant("1-2", "R", "Alpha", "Beta")])
        monkeypatch.delenv("VALIDATOR_OFFLINE")
        monkeypatch.setenv("VALIDATOR_SCRYFALL_URL", scryfall.url)
        monkeypatch.setenv("VALIDATOR_SPELLBOOK_URL", spellbook.url)
        cli("sync")
        with Server(tmp_path, command=[*COMMAND, "serve", "--combos"]) as server:
            body = {"format": "commander", "decklist": led("1 Alpha", "1 Beta", by=[LEADER])}

            def likely_bracket():
                report = requests.post(f"{server.url}/v1/validate", json=body, timeout=30).json()
                return report["sheets"][0]["figures"]["likely_bracket"]

            wait_for(lambda: likely_bracket() == 4, "the combos")
        assert spellbook.paths == ["/variants.json.gz"]
