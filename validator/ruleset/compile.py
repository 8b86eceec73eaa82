"""A ruleset made ready to judge: inherited, bound to parameters and checked against the cards."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from validator.cache import Memo
from validator.cards.card import Card
from validator.cards.combos import COMBOS
from validator.cards.custom import define_cards
from validator.cards.snapshot import Snapshot
from validator.deck.layout import Hints
from validator.deck.zones import IGNORED, STANDARD_ZONES
from validator.errors import InputError, MissingCardDataError, ParameterError
from validator.rules.admission import Admission, Clause
from validator.rules.rule import Rule
from validator.ruleset.build import Builder
from validator.ruleset.catalog import Catalog
from validator.ruleset.conditions import suits_format
from validator.ruleset.document import Location
from validator.ruleset.flatten import Flat, RuleSpec
from validator.ruleset.language import AimKeys, RuleKeys, ZoneKeys
from validator.ruleset.layout import build_layout, gather_hints
from validator.ruleset.nicknames import read_nicknames
from validator.ruleset.parameters import Unset, holds
from validator.selectors.scope import Scope
from validator.selectors.selector import SelectorError
from validator.wording import join

_SELECTIONS_KEPT = 64
_DIGEST_LENGTH = 16
_GAPS_SHOWN = 3

# Whether a deck meets each rule's `when_deck`, or None where that is open.
Answers = tuple[bool | None, ...]


class BoundRule(NamedTuple):
    id: str
    kind: str
    rule: Rule
    keys: RuleKeys
    source: str
    applies: bool
    spec: RuleSpec
    cost: int = 0


class InForce(NamedTuple):
    """The rules that have something to say about one deck, and what they admit together."""

    rules: list[BoundRule]
    admission: Admission


class Ruleset:
    def __init__(self, flat: Flat, snapshot: Snapshot, catalog: Catalog) -> None:
        self.flat = flat
        self.id = flat.top.id
        self.name = flat.top.name if flat.top.path or flat.top.get("name") else _house_name(flat)
        self.is_trusted = flat.top.path is not None
        self.digest = hashlib.sha256(
            "\0".join(_lf(each.text) for each in flat.layers).encode()
        ).hexdigest()[:_DIGEST_LENGTH]
        self.has_invented_cards = any(layer.get("invented_cards") for layer in flat.layers)
        self.cards = _defined_cards(flat)
        self.decklist_parameters = [
            n for n, k in flat.parameters.items() if k.values.get("type") == "decklist"
        ]
        self.parameters = {
            n: v for n, v in flat.values.items() if n not in self.decklist_parameters
        }
        _check_set_parameters(flat, snapshot)
        zone_names = tuple(dict.fromkeys((*STANDARD_ZONES, *flat.zones)))
        _check_zone_names(flat, self.decklist_parameters)
        builder = Builder(snapshot, self.cards, zone_names, flat.values, catalog.cache)
        try:
            zones = {name: builder.build(ZoneKeys, keys) for name, keys in flat.zones.items()}
        except Unset as unset:
            raise ParameterError(f"The parameter {unset} must be given.") from None
        specs = ((rule_id, spec) for rule_id, spec in flat.rules.items() if spec.is_on)
        self.all_rules = _for_these_sizes(
            [rule for each in specs if (rule := _bind_rule(*each, flat, builder))]
        )
        self.rules = [rule for rule in self.all_rules if rule.applies]
        self.conditional_rules = [rule for rule in self.rules if rule.keys.when_deck]
        if not self.all_rules and not flat.top.get("abstract"):
            raise Location(flat.top).error("The ruleset has no rules, so it would pass any deck.")
        self._in_force = Memo(self._select, _SELECTIONS_KEPT)
        builder.is_done = True
        self.cost = builder.cost
        self.own_cost = self.cost - sum(
            rule.cost for rule in self.all_rules if rule.spec.where.document is not flat.top
        )
        self.lacks = builder.lacks
        self.layout = build_layout(_hints(self.rules), zones, self._refusal)._replace(
            nicknames=read_nicknames(flat, snapshot, self.cards)
        )
        # For the usual deck, which meets no `when_deck`, and for one of which nothing is known.
        self.admission = self._admission({each.id: False for each in self.conditional_rules})
        self._for_any_deck = self._admission({})
        self._snapshot = snapshot
        self._cache = catalog.cache
        # Only a user's aims can hold a mistake, so judging does not wait for the shipped ones.
        if any(layer.get("aims") and not layer.shipped for layer in flat.layers):
            self.cost += sum(aim.cards.cost if aim.cards else 1 for aim in self.aims)

    @cached_property
    def aims(self) -> list[AimKeys]:
        """Without those that the card data cannot answer, which are only hints."""
        aims = []
        for keys in self.flat.aims.values():
            builder = Builder(
                self._snapshot, self.cards, self.layout.zones, self.flat.values, self._cache
            )
            with suppress(Unset):
                aim = builder.build(AimKeys, keys)
                aims += [] if builder.lacks else [aim]
        return aims

    def _refusal(self, card: Card, zone: str) -> str | None:
        if zone == IGNORED or zone in self.layout.ignored_zones:
            return None
        try:
            return self._for_any_deck.refusal(card, zone, self._snapshot.today)
        except MissingCardDataError:  # It may be only a suggestion. The rules ask again if not.
            return None

    def in_force(self, zones: frozenset[str], answers: Answers) -> InForce:
        """For a deck with cards in just these zones, that so answers the `conditional_rules`."""
        return self._in_force[zones, answers]

    def _select(self, key: tuple[frozenset[str], Answers]) -> InForce:
        zones, answers = key
        by_id = {each.id: met for each, met in zip(self.conditional_rules, answers, strict=True)}
        rules = [
            each
            for each in self.rules
            if by_id.get(each.id, True)
            and (not (needs := each.rule.idle_without) or zones & set(needs))
        ]
        is_usual = all(met is False for met in answers)
        return InForce(rules, self.admission if is_usual else self._admission(by_id))

    def _admission(self, answers: Mapping[str, bool | None]) -> Admission:
        clauses = [
            Clause(each.rule, each.keys.severity, is_certain=bool(met))
            for each in self.rules
            if (met := answers.get(each.id) if each.keys.when_deck else True) is not False
        ]
        return Admission(clauses, self.layout.aside_zones)

    def require_card_data(self, snapshot: Snapshot) -> None:
        if self.lacks:
            data = (
                "The built-in starter cards lack" if snapshot.is_starter else "The card data lacks"
            )
            gaps = join(list(self.lacks.values())[:_GAPS_SHOWN])
            sync = "sync --combos" if COMBOS in self.lacks else "sync"
            raise MissingCardDataError(
                f"{data} {gaps}, so {self.name} cannot be judged. "
                f"`deck-validator {sync}` fetches the current data."
            )


def _hints(rules: list[BoundRule]) -> Hints:
    """A rule that depends on the sizes or on the deck cannot set the sizes."""
    return gather_hints(
        [
            Clause(
                each.rule, each.keys.severity, not (each.keys.when_format or each.keys.when_deck)
            )
            for each in rules
            if each.applies
        ]
    )


def _for_these_sizes(rules: list[BoundRule]) -> list[BoundRule]:
    hints = _hints(rules)
    return [
        each
        if suits_format(each.keys, hints, each.spec.keys.places.get("when_format", each.spec.where))
        else each._replace(applies=False)
        for each in rules
    ]


def _lf(text: str) -> str:
    return text.replace("\r\n", "\n")


def _house_name(flat: Flat) -> str:
    return f"{flat.layers[-2].name} with house rules" if len(flat.layers) > 1 else "this ruleset"


def _defined_cards(flat: Flat) -> dict[str, Card]:
    cards: dict[str, Card] = {}
    for layer in flat.layers:
        try:
            cards |= define_cards(layer.get("cards"), "ruleset")
        except InputError as error:
            raise Location(layer).at("cards").error(str(error)) from None
    return cards


def _check_set_parameters(flat: Flat, snapshot: Snapshot) -> None:
    """A set that the caller mistyped is the caller's mistake, and not a gap in the card data."""
    scope = Scope(snapshot, {}, shipped=False, lack=lambda what: None)
    for name, keys in flat.parameters.items():
        value = flat.values[name]
        if keys.values.get("type") == "set" and value and value != keys.values.get("default"):
            try:
                scope.set_code(value)
            except SelectorError as error:
                raise ParameterError(f"The parameter {name}: {error}") from None


def _check_zone_names(flat: Flat, filled_by_parameters: list[str]) -> None:
    for name, keys in flat.zones.items():
        if not (name.isascii() and name.isalpha() and name.islower()) or name == "ignored":
            raise keys.where.error("A zone's name is one word in lower case, other than `ignored`.")
    for name in filled_by_parameters:
        if name not in flat.zones:
            raise flat.parameters[name].where.error(
                f"A decklist parameter needs a zone named {name}."
            )


def _bind_rule(rule_id: str, spec: RuleSpec, flat: Flat, builder: Builder) -> BoundRule | None:
    """A rule that does not apply is built too, so that its mistakes always show."""
    when = spec.keys.values.get("when") or {}
    applies = holds(when, flat.values, spec.keys.places.get("when", spec.where))
    for name, wanted in when.items():
        choices = flat.parameters[name].values.get("choices")
        if choices and isinstance(wanted, str) and wanted not in choices:
            raise spec.keys.places["when"].error(
                f"{name} is never {wanted}, only {join(choices, 'or')}."
            )
    cost_before = builder.cost
    try:
        keys = builder.build(RuleKeys, spec.keys)
        rule = builder.rule(spec)
    except Unset as unset:
        if applies:
            raise ParameterError(f"The parameter {unset} must be given.") from None
        return None
    cost = builder.cost - cost_before
    return BoundRule(rule_id, spec.kind, rule, keys, spec.where.source, applies, spec, cost)
