"""Every selector term. The manual's table of terms is generated from this one."""

from collections.abc import Callable
from typing import NamedTuple

from validator.selectors import (
    card_terms,
    color_terms,
    cost_terms,
    extra_terms,
    letter,
    number_terms,
    printing_terms,
    traits,
)
from validator.selectors.operand import COMPARISONS, Operand
from validator.selectors.scope import Scope
from validator.selectors.selector import Selector


class TermKind(NamedTuple):
    keywords: str
    build: Callable[[Operand, Scope], Selector]
    example: str
    meaning: str
    operators: tuple[str, ...] = (":", "=")
    takes_regex: bool = False


def _text(keywords: str, build: Callable[[Operand, Scope], Selector], *doc: str) -> TermKind:
    return TermKind(keywords, build, doc[0], doc[1], takes_regex=True)


def _ordered(keywords: str, build: Callable[[Operand, Scope], Selector], *doc: str) -> TermKind:
    return TermKind(keywords, build, doc[0], doc[1], COMPARISONS)


TERMS = (
    _text(
        "name",
        card_terms.name,
        "name:goblin",
        "Part of the name, whatever its accents. Spaces and punctuation count only within quotes. "
        "A word alone is `name:`.",
    ),
    _text(
        "t type",
        card_terms.card_type,
        "t:legend",
        "A supertype, type or subtype of the front face starts with this. "
        "`t=` wants the whole word.",
    ),
    _text(
        "o oracle",
        card_terms.oracle,
        'o:"~ deals"',
        "Rules text of any face, without reminder text. `~` is the card itself.",
    ),
    _text("fo fulloracle", card_terms.full_oracle, "fo:sacrifice", "The same, with reminder text."),
    _text(
        "unpaid",
        card_terms.unpaid,
        "unpaid:damage",
        "Text of the front face's own abilities that are not activated and ask for no payment.",
    ),
    TermKind("makes", card_terms.makes, "makes:saproling", "Creates a token with this word."),
    TermKind("kw keyword", card_terms.keyword, "kw:flying", "One of Scryfall's keywords."),
    _ordered(
        "c color colors colour",
        color_terms.color,
        "c:rg",
        "Colors of the front face; `:` means at least these. Also a color's or guild's name, "
        "`c` for colorless, `m` for multicolored, or a number of colors.",
    ),
    _ordered(
        "id identity ci commander",
        color_terms.identity,
        "id:esper",
        "Color identity; `:` means within.",
    ),
    _ordered("mv manavalue cmc", number_terms.mana_value, "mv<=3", "Mana value, `even` or `odd`."),
    _ordered(
        "facemv",
        number_terms.face_mana_value,
        "facemv<=3",
        "The highest mana value of any one face, half or Adventure.",
    ),
    _ordered("m mana", cost_terms.mana_cost, "m:{G}{G}", "The mana cost; `:` means contains."),
    _ordered(
        "produces",
        color_terms.produces,
        "produces:wu",
        "The mana that it can make; `:` means at least these. Also `c`, `m`, `any` or a number.",
    ),
    _ordered(
        "pow power",
        number_terms.power,
        "pow>tou",
        "Power, against a number, `tou`, `pt`, `loy` or `mv`. A star counts as 0.",
    ),
    _ordered("tou toughness", number_terms.toughness, "tou>=4", "Toughness, likewise."),
    _ordered("pt powtou", number_terms.total, "pt<=5", "Power plus toughness, likewise."),
    _ordered("loy loyalty", number_terms.loyalty, "loy=3", "Starting loyalty, likewise."),
    _ordered("types", number_terms.type_count, "types=1", "How many card types the card has."),
    TermKind(
        "f format legal",
        card_terms.legal,
        "f:modern",
        "Legal or restricted under that key. `edh`, `pdh`, `duelcommander`, `historicbrawl` and "
        "`pennydreadful` are aliases.",
    ),
    TermKind("banned", card_terms.banned, "banned:legacy", "Banned under that key."),
    TermKind("restricted", card_terms.restricted, "restricted:vintage", "Restricted under it."),
    TermKind("field", card_terms.custom_field, "field:speed=F", "Any field of a custom card."),
    TermKind(
        "letter",
        letter.term,
        "letter:e",
        "The first letter in the front face's name, without its accent or Alchemy's `A-`.",
    ),
    TermKind("is", traits.trait, "is:permanent", "One of the words below. `not:` is `-is:`."),
    TermKind(
        "in",
        printing_terms.ever_printed,
        "in:newest-core",
        "Was ever printed in that set, set type, rarity or game. `newest-core` is the newest "
        "released core set, and works for every set type.",
    ),
    _ordered("r rarity", printing_terms.rarity, "r>=rare", "Printing: its rarity."),
    TermKind("e s set edition", printing_terms.card_set, "e:fem", "Printing: its set."),
    TermKind("b block", extra_terms.block, "b:wwk", "Printing: its block, by name or by any set."),
    TermKind("st", printing_terms.set_type, "st:core", "Printing: its set's type."),
    TermKind("game", printing_terms.game, "game:paper", "Printing: `paper`, `mtgo` or `arena`."),
    _ordered("cn number", printing_terms.collector_number, "cn<=271", "Printing: its number."),
    _ordered(
        "date year",
        printing_terms.released,
        "year<=2003",
        "Printing: its release, against a year, a date, a set code or `today`.",
    ),
    _ordered(
        "usd",
        extra_terms.usd,
        "usd<=0.50",
        "Printing: its price in dollars, or the foil's if it has no other.",
    ),
    _ordered("eur", extra_terms.eur, "eur<1", "Printing: likewise in euros."),
    _ordered("tix", extra_terms.tix, "tix<=0.02", "Printing: its price on Magic Online."),
    TermKind(
        "a artist",
        extra_terms.artist,
        "a:avon",
        "Printing: part of its artist's name, read as `name:` is.",
    ),
    TermKind(
        "border",
        extra_terms.border,
        "border:white",
        "Printing: `black`, `white`, `silver`, `gold`, `yellow` or `borderless`.",
    ),
    TermKind(
        "frame",
        extra_terms.frame,
        "frame:1997",
        "Printing: its frame's edition, `old`, `new`, or an effect such as `showcase`.",
    ),
)

TERMS_BY_KEYWORD = {keyword: kind for kind in TERMS for keyword in kind.keywords.split()}
