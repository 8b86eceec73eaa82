from tests.support.decks import read_lines
from validator.cards.abilities import has_activated_ability, keyword_abilities, taps_as_cost
from validator.cards.snapshot import Snapshot
from validator.cards.starter import load_starter
from validator.cards.sync import sync_from_file


def test_whole_scryfall_objects_all_import(corpus, tmp_path):
    sync_from_file(tmp_path, corpus / "scryfall-objects.jsonl")
    imported = Snapshot.open(tmp_path / "cards.snapshot")
    for printing in read_lines(corpus / "scryfall-objects.jsonl"):
        card, _ = imported.find_by_id("scryfall_id", printing["id"])
        assert card.face_names[0] == printing["name"].partition(" // ")[0]


def test_every_cards_name_finds_that_card(judge, snapshot):
    names = sorted({card.name for key in snapshot.name_keys for card in snapshot.namesakes(key)})
    for start in range(0, len(names), 4_000):
        chunk = names[start : start + 4_000]
        text = "Deck\n" + "".join(f"1 {name}\n" for name in chunk)
        assert judge(text, "limited", clean=True).to_dict()["deck"]["clean"] == text


def test_the_starter_cards_facts_agree(snapshot):
    starter = load_starter()

    def facts(card):
        return {
            "name": card.name,
            "cost": card.mana_cost,
            "mana value": card.mana_value,
            "types": card.types | card.subtypes,
            "colors": (card.colors, card.identity),
            "game changer": card.game_changer,
            "deck text": card.deck_text,
            "keywords": {word.lower() for word in keyword_abilities(card)},
            "abilities": (has_activated_ability(card), taps_as_cost(card)),
            "sets": {each.set_code for each in card.printings} & set(starter.sets) - {"", "oc14"},
            "rarities": {each.rarity for each in card.printings} & {"common", "uncommon"},
            # The corpus cannot tell banned from not legal in every format.
            **{
                key: card.legalities[key].replace("banned", "not_legal")
                for key in starter.legality_keys
            },
        }

    differences = []
    for name in sorted({starter.find(key).name for key in starter.name_keys}):
        ours, theirs = facts(starter.find(name)), facts(snapshot.find(name))
        differences += [
            f"{name}: {key} is {theirs[key]}, not {ours[key]}"
            for key in ours
            if ours[key] != theirs[key]
        ]
    assert not differences, "\n".join(differences)
