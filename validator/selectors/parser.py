"""Parses Scryfall's search syntax. Unlike Scryfall, it refuses a term that it does not know."""

import re
from collections.abc import Iterable

from validator.cards.card import Card
from validator.cards.names import fold
from validator.selectors.operand import Operand
from validator.selectors.scope import Scope, unknown
from validator.selectors.selector import (
    Group,
    Not,
    Phrase,
    Selector,
    SelectorError,
    SomePrinting,
    Term,
)
from validator.selectors.terms import TERMS_BY_KEYWORD
from validator.wording import join, quoted

LONGEST_SELECTOR = 2_000
DEEPEST_SELECTOR = 16

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<mark>[()]|-(?=\S))
      | (?:(?P<exact>!)|(?P<keyword>[A-Za-z]+)(?P<operator>!=|<=|>=|[:=<>]))?
        (?:"(?P<quoted>[^"]*)"|/(?P<regex>(?:[^/\\]|\\.)*)/|(?P<bare>[^\s()"/][^\s()"]*))
    )""",
    re.VERBOSE,
)


def parse_selector(text: str, scope: Scope) -> Selector:
    if len(text) > LONGEST_SELECTOR:
        raise SelectorError(f"A selector may have at most {LONGEST_SELECTOR:,} characters.")
    tokens = _tokens(text.strip())
    tokens.reverse()
    selector = _either(tokens, scope, 0)
    if tokens:
        raise SelectorError("A closing parenthesis has no opening one.")
    if selector.about_printings:
        selector = SomePrinting(selector, is_whole_selector=True)
    return selector


def split_words(text: str) -> tuple[list[str], str]:
    """The bare words that every match must have in its name, and the rest of the selector."""
    words, rest, depth, is_negated = [], [], 0, False
    for token in _tokens(text.strip()):
        written = token[0].strip()
        depth += (written == "(") - (written == ")")
        if depth == 0 and written.lower() == "or":
            return [], text
        is_word = not (token["keyword"] or token["exact"]) and (token["bare"] or token["quoted"])
        if depth or is_negated or not is_word or written[-1] in ":=<>":
            rest.append(token[0])
        elif written.lower() != "and":
            words.append(token["bare"] or token["quoted"])
        is_negated = token["mark"] == "-"
    return words, "".join(rest).strip()


def named(names: Iterable[str], scope: Scope) -> Selector:
    """Exactly these cards, under whichever of their names a list gives them."""
    full_names = dict.fromkeys(map(scope.card_name, names))
    folded = frozenset(map(fold, full_names))

    def is_named(card: Card) -> bool:
        return card.name in full_names or (
            card.defined_by != "scryfall" and fold(card.name) in folded
        )

    return Term(Phrase("be", join(full_names, "or") or "no card"), is_named)


def _tokens(text: str) -> list[re.Match[str]]:
    tokens, start = [], 0
    while start < len(text):
        token = _TOKEN.match(text, start)
        if not token:
            raise SelectorError(
                f"A quote or slash is not closed in {quoted(text[start:].strip())}."
            )
        tokens.append(token)
        start = token.end()
    return tokens


def _next_is(tokens: list[re.Match[str]], word: str) -> bool:
    return bool(tokens) and tokens[-1][0].strip().lower() == word


def _either(tokens: list[re.Match[str]], scope: Scope, depth: int) -> Selector:
    parts = [_all(tokens, scope, depth)]
    while _next_is(tokens, "or"):
        tokens.pop()
        parts.append(_all(tokens, scope, depth))
    return parts[0] if len(parts) == 1 else Group(parts, either=True)


def _all(tokens: list[re.Match[str]], scope: Scope, depth: int) -> Selector:
    parts = [_single(tokens, scope, depth)]
    while tokens and not _next_is(tokens, "or") and not _next_is(tokens, ")"):
        if _next_is(tokens, "and"):
            tokens.pop()
        parts.append(_single(tokens, scope, depth))
    return parts[0] if len(parts) == 1 else Group(parts, either=False)


def _single(tokens: list[re.Match[str]], scope: Scope, depth: int) -> Selector:
    if depth > DEEPEST_SELECTOR:
        raise SelectorError(f"A selector may nest at most {DEEPEST_SELECTOR} levels deep.")
    if not tokens or _next_is(tokens, ")") or _next_is(tokens, "or"):
        raise SelectorError("A term is missing, such as t:creature.")
    token = tokens.pop()
    if token["mark"] == "-":
        return Not(_single(tokens, scope, depth + 1))
    if token["mark"] == "(":
        inner = _either(tokens, scope, depth + 1)
        if not _next_is(tokens, ")"):
            raise SelectorError("A parenthesis is not closed.")
        tokens.pop()
        return inner
    return _term(token, scope)


def _term(token: re.Match[str], scope: Scope) -> Selector:
    scope.count_term()
    value = token["quoted"] or token["regex"] or token["bare"] or ""
    if not value.strip() or (not token["keyword"] and token["bare"] and value[-1] in ":=<>"):
        raise SelectorError(f"{quoted(token[0].strip())} has no value, or an unclosed one.")
    if token["bare"] and value.startswith("$"):
        raise SelectorError(f"{quoted(value)} is neither a parameter nor repeated by for_each.")
    if token["exact"]:
        return named([value], scope)
    keyword = (token["keyword"] or "name").lower()
    kind = TERMS_BY_KEYWORD.get("is" if keyword == "not" else keyword)
    if kind is None:
        raise unknown("selector term", keyword, TERMS_BY_KEYWORD)
    operand = Operand(token["operator"] or ":", value, token["regex"] is not None)
    if operand.operator not in kind.operators:
        raise SelectorError(
            f"{keyword} takes {join(kind.operators, 'or')}, not {operand.operator}."
        )
    if operand.is_regex and not kind.takes_regex:
        raise SelectorError(f"{keyword} takes no regular expression.")
    term = kind.build(operand, scope)
    return Not(term) if keyword == "not" else term
