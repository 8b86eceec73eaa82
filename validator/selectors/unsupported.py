"""The parts of Scryfall's syntax that are refused, each with its reason or what to write."""

from validator.selectors.selector import SelectorError

_NOT_KEPT = "The card data does not hold that."
_ONE_AT_A_TIME = "Printings are not compared or counted."

# Each key lists words, with spaces between.
KEYWORDS = {
    "otag oracletag function art atag arttag cube": "Scryfall's card file has no tags or cubes.",
    "ft flavor lore wm watermark stamp has illustrations edhrec edhrecrank": _NOT_KEPT,
    "artists prints sets paperprints papersets new cheapest": _ONE_AT_A_TIME,
    "lang language": "is:foreign finds printings that are not in English.",
    "g group": "Name the sets, as in (e:ecl or e:ecc).",
    "devotion": "m: counts the symbols of a mana cost.",
    "layout": "is: takes layouts, as in is:split.",
    "usdfoil": "usd reads a foil's price where there is no other.",
    "oracleid scryfallid illustrationid multiverseid mtgoid arenaid tcgplayerid": (
        'Name the card, as in !"Opt".'
    ),
}
TRAITS = {
    "bikeland cycleland bicycleland bondland crowdland bbdland battlebondland bounceland karoo "
    "canopyland canland checkland creatureland manland dual fastland fetchland filterland gainland "
    "painland pathway scryland surveilland shadowland snarl shockland slowland storageland "
    "tangoland battleland tricycleland trikeland triome triland modal frenchvanilla": (
        "Scryfall does not publish that list. Name the cards, or search their text with o:."
    ),
    "brawler duelcommander oathbreaker": "Combine is:commander or t:planeswalker with f:.",
    "funny": "is:acorn and st:funny come close.",
    "meldresult token": "No deck can hold such a card.",
    "unique": _ONE_AT_A_TIME,
    "foil nonfoil etched glossy full hires default atypical spotlight scryfallpreview booster "
    "planeswalkerdeck league buyabox giftbox intropack gameday prerelease release fnm judgegift "
    "arenaleague playerrewards mediainsert instore convention setpromo datestamped": _NOT_KEPT,
}
AFTER_IN = {
    "booster": _NOT_KEPT,
    "en es fr de it pt ja ko ru zhs zht": "is:foreign finds printings that are not in English.",
}


def refuse_if_listed(word: str, table: dict[str, str], shown: str) -> None:
    for words, reason in table.items():
        if word in words.split():
            raise SelectorError(f"Scryfall's {shown} is not supported. {reason}")
