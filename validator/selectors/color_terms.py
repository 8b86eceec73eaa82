"""The terms `c:` and `id:`."""

from collections.abc import Callable

from validator.cards import mana
from validator.cards.card import Card
from validator.selectors.operand import Operand
from validator.selectors.scope import Scope, unknown
from validator.selectors.selector import Phrase, Term

_NICKNAMES = [
    "white",
    "w",
    "blue",
    "u",
    "black",
    "b",
    "red",
    "r",
    "green",
    "g",
    "colorless",
    "-",
    "c",
    "-",
    "azorius",
    "wu",
    "dimir",
    "ub",
    "rakdos",
    "br",
    "gruul",
    "rg",
    "selesnya",
    "gw",
    "orzhov",
    "wb",
    "izzet",
    "ur",
    "golgari",
    "bg",
    "boros",
    "rw",
    "simic",
    "gu",
    "silverquill",
    "wb",
    "prismari",
    "ur",
    "witherbloom",
    "bg",
    "lorehold",
    "rw",
    "quandrix",
    "gu",
    "bant",
    "gwu",
    "esper",
    "wub",
    "grixis",
    "ubr",
    "jund",
    "brg",
    "naya",
    "rgw",
    "abzan",
    "wbg",
    "jeskai",
    "urw",
    "sultai",
    "bgu",
    "mardu",
    "rwb",
    "temur",
    "gur",
    "chaos",
    "ubrg",
    "aggression",
    "wbrg",
    "altruism",
    "wurg",
    "growth",
    "wubg",
    "artifice",
    "wubr",
]
_LETTERS = dict(zip(_NICKNAMES[::2], _NICKNAMES[1::2], strict=True))
_AS_SET = [frozenset(mana.color_letters(mask)) for mask in range(mana.ALL_COLORS + 1)]


def color(operand: Operand, scope: Scope) -> Term:
    return _color_term(operand, ">=", lambda card: card.colors, "colors")


def identity(operand: Operand, scope: Scope) -> Term:
    return _color_term(operand, "<=", lambda card: card.identity, "identity colors")


def _color_term(operand: Operand, colon: str, read: Callable[[Card], int], noun: str) -> Term:
    if operand.word in ("m", "multicolor"):
        operand = Operand("<" if operand.operator == "!=" else ">=", "2")
    if operand.word.isdecimal():
        compare, number = operand.compare, operand.number()
        phrase = Phrase("have", f"{operand.relation}{operand.value} {noun}")
        return Term(phrase, lambda card: compare(read(card).bit_count(), number))
    letters = _LETTERS.get(operand.word, operand.word).upper().strip("-")
    if not set(letters) <= set(mana.COLOR_BITS):
        raise unknown("color", operand.value, _LETTERS)
    if operand.operator == ":":
        operand = operand._replace(operator=colon if letters else "=")
    mask = mana.color_mask(letters)
    fits = [operand.compare(colors, _AS_SET[mask]) for colors in _AS_SET]
    shown = mana.describe_colors(mask)
    if noun == "colors" and operand.operator in (">=", "="):
        phrase = Phrase("be", f"only {shown}" if mask and operand.operator == "=" else shown)
    else:
        phrase = Phrase("have", f"the {noun} {operand.relation}{shown}")
    return Term(phrase, lambda card: fits[read(card)])
