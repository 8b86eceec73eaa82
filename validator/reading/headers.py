"""The words that head a section of a list."""

import re

from validator.deck.zones import COMMANDER, COMPANION, IGNORED, MAIN, SIDEBOARD

# Headers that only the cards under them can settle. No entry keeps one of these zones.
OUTSIDE = "outside the game"
EXTRAS = "tokens or planes"

_ZONE_WORDS = {
    MAIN: "deck main maindeck mainboard mb decklist mazo mazzo baralho デッキ 덱 牌库 套牌 колода",
    SIDEBOARD: "sideboard side sb wishboard reserve sidedeck "
    "reserva banquillo réserve サイドボード 사이드보드 резерв 备牌",
    COMMANDER: "commander commanders cmdr commandzone partner partners background oathbreaker "
    "oathbreakers signaturespell signaturespells comandante commandant kommandeur 統率者 사령관 "
    "командир 指挥官",
    COMPANION: "companion companions compagnon compagno compañero companheiro gefährte 相棒 동료 "
    "компаньон 伙伴",
    IGNORED: "maybeboard maybe considering acquire acquireboard wishlist scratchpad",
    OUTSIDE: "outside outsidethegame",
    EXTRAS: "token tokens tokensextras emblems planes schemes planesschemes",
}
ZONE_HEADERS = {word: zone for zone, words in _ZONE_WORDS.items() for word in words.split()}

# Groups that players commonly make. Several are one letter from a card's name.
GROUP_HEADERS = frozenset(
    [
        "artifact",
        "artifacts",
        "aura",
        "auras",
        "battle",
        "battles",
        "creature",
        "creatures",
        "enchantment",
        "enchantments",
        "equipment",
        "instant",
        "instants",
        "instantsandsorceries",
        "instantssorceries",
        "land",
        "lands",
        "basiclands",
        "nonlands",
        "nonbasiclands",
        "other",
        "others",
        "otherspells",
        "planeswalker",
        "planeswalkers",
        "sorcery",
        "sorceries",
        "spell",
        "spells",
        "vehicles",
        "white",
        "blue",
        "black",
        "red",
        "green",
        "colorless",
        "multicolor",
        "gold",
        "boardwipes",
        "burn",
        "carddraw",
        "cantrips",
        "combo",
        "combos",
        "copy",
        "counters",
        "counterspells",
        "discard",
        "draw",
        "evasion",
        "finisher",
        "finishers",
        "interaction",
        "lifegain",
        "mana",
        "manabase",
        "manarocks",
        "mill",
        "misc",
        "protection",
        "pump",
        "ramp",
        "recursion",
        "removal",
        "rocks",
        "stax",
        "threats",
        "tutor",
        "tutors",
        "utility",
        "wincons",
        "wipes",
        "total",
    ]
)

_LOOSE_HEADER = re.compile(
    r"(?:my|the)?(?:(?P<main>main(?:deck|board$))|(?P<side>si?[de]{0,2}b[oar]{1,3}d|board$)|maybeboard)"
    r"s?(?:cards?|list|bo|total)?"
)


def zone_of_key(key: str) -> str | None:
    """Also for `My sideboard cards` and `Sidebord`, which must never pass for a player's group."""
    zone = ZONE_HEADERS.get(key)
    if zone is None and (loose := _LOOSE_HEADER.fullmatch(key)):
        return MAIN if loose["main"] else SIDEBOARD if loose["side"] else IGNORED
    return zone
