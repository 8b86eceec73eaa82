"""The terms about a card's name, types, text, cost and legality."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from validator.cards import abilities, mana
from validator.cards.card import Card
from validator.cards.names import fold
from validator.selectors.operand import Operand
from validator.selectors.scope import Scope
from validator.selectors.selector import Phrase, SelectorError, Term
from validator.selectors.values import field_text


def name(operand: Operand, scope: Scope) -> Term:
    found = operand.searcher()
    phrase = Phrase("have", f"a name {operand.shown}")
    return Term(phrase, lambda card: any(map(found, card.face_names)), operand.search_cost)


def card_type(operand: Operand, scope: Scope) -> Term:
    """Matches from the start of a word, so that `t:legend` works and `t:orc` is no Sorcery."""
    if operand.is_regex:
        found = operand.searcher()
        phrase = Phrase("have", f"a type line {operand.shown}")
        return Term(phrase, lambda card: found(card.type_line), operand.search_cost)
    words = operand.word.replace("’", "'").split()
    for word in words:
        scope.check_spelling("type", word)
    needles = [f" {word} " if operand.operator == "=" else f" {word}" for word in words]
    phrase = Phrase("have", f"the type {operand.value.title()}")
    if len(needles) == 1:
        needle = needles[0]
        return Term(phrase, lambda card: needle in card.type_words)
    return Term(phrase, lambda card: all(n in card.type_words for n in needles), len(needles))


def _text_term(
    keyword: str, read: Callable[[Card], str], what: str, operand: Operand, scope: Scope
) -> Term:
    found, has_tilde = operand.searcher(), "~" in operand.value

    def holds(card: Card) -> bool:
        return found(abilities.with_tilde(card, read(card)) if has_tilde else read(card))

    test = scope.text_test(f"{keyword}:{operand.spelled}", holds)
    return Term(
        Phrase("have", f"{what} {operand.shown}"), test, operand.search_cost + 50 * has_tilde
    )


oracle = partial(_text_term, "o", lambda card: card.text, "rules text")
full_oracle = partial(_text_term, "fo", lambda card: card.full_text, "text")


def unpaid(operand: Operand, scope: Scope) -> Term:
    term = _text_term(
        "unpaid", abilities.unpaid_text, "an ability that costs nothing", operand, scope
    )
    term.cost += 50
    return term


def makes(operand: Operand, scope: Scope) -> Term:
    word = operand.word
    phrase = Phrase("be", f"able to create {operand.value.title()} tokens")
    term = f"makes:{operand.spelled}"
    return Term(phrase, scope.text_test(term, lambda c: word in abilities.token_words(c)), 30)


def keyword(operand: Operand, scope: Scope) -> Term:
    key = fold(operand.value)
    scope.check_spelling("keyword", key)
    return Term(Phrase("have", operand.word), lambda card: key in map(fold, card.keywords), 10)


def custom_field(operand: Operand, scope: Scope) -> Term:
    field, equals, value = operand.value.partition("=")
    if not equals:
        raise SelectorError("Write a field and its value, as in field:speed=fast.")
    wanted = value.lower()
    phrase = Phrase("have", f"the {field} {value}")
    return Term(phrase, lambda card: (field_text(card, field) or "").lower() == wanted)


def _number_term(
    read: Callable[[Card], float | None], what: str, operand: Operand, scope: Scope
) -> Term:
    if operand.word in ("even", "odd") and operand.operator in (":", "="):
        remainder = int(operand.word == "odd")
        phrase = Phrase("have", f"an {operand.word} {what}")
        return Term(phrase, lambda card: (n := read(card)) is not None and n % 2 == remainder, 3)
    fixed = None if operand.word in _STATS else operand.number()
    other, compare = _STATS.get(operand.word, lambda card: fixed), operand.compare

    def holds(card: Card) -> bool:
        left, right = read(card), other(card)
        return left is not None and right is not None and compare(left, right)

    return Term(Phrase("have", f"{what} {operand.relation}{operand.value}"), holds, 3)


def _stat(field: str, card: Card) -> float | None:
    """A star counts as 0."""
    if (text := card.faces[0].get(field)) is None:
        return None
    try:
        return float(str(text).replace("*", "").strip("+") or 0)
    except ValueError:
        return 0


def _highest_face_value(card: Card) -> float:
    costs = [face["mana_cost"] for face in card.faces if face.get("mana_cost")]
    return max(map(mana.mana_value, costs), default=card.mana_value)


_STATS: dict[str, Callable[[Card], float | None]] = {
    "pow": partial(_stat, "power"),
    "tou": partial(_stat, "toughness"),
}
mana_value = partial(_number_term, lambda card: card.mana_value, "mana value")
face_mana_value = partial(_number_term, _highest_face_value, "a costliest face of mana value")
power = partial(_number_term, _STATS["pow"], "power")
toughness = partial(_number_term, _STATS["tou"], "toughness")
type_count = partial(_number_term, lambda card: len(card.card_types), "a number of card types of")


def mana_cost(operand: Operand, scope: Scope) -> Term:
    if operand.operator == ":":
        operand = operand._replace(operator=">=")
    wanted, compare = _symbol_counts(operand.value), operand.compare
    phrase = Phrase("have", f"the mana cost {operand.relation}{operand.value.upper()}")
    return Term(phrase, lambda card: compare(_symbol_counts(card.mana_cost), wanted), 20)


def _symbol_counts(cost: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for symbol in mana.cost_symbols(cost):
        counts.update({"1": int(symbol[: mana.MOST_DIGITS])} if symbol.isdecimal() else [symbol])
    return counts


def _status_term(statuses: tuple[str, ...], said: str, operand: Operand, scope: Scope) -> Term:
    key = scope.legality_key(operand.word)
    return Term(Phrase("be", f"{said} in {key}"), lambda card: card.legalities.get(key) in statuses)


legal = partial(_status_term, ("legal", "restricted"), "legal")
banned = partial(_status_term, ("banned",), "banned")
restricted = partial(_status_term, ("restricted",), "restricted")
