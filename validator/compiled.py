"""Compiles a ruleset once for each snapshot, choice of parameters and date."""

import json
import os
from collections.abc import Callable, Container, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from validator import budget, limits
from validator.cache import Memo, Shelf
from validator.cards.snapshot import Snapshot
from validator.cards.view import view_on
from validator.decoding import encodable
from validator.ruleset.catalog import Catalog
from validator.ruleset.compile import Ruleset
from validator.ruleset.document import inline_document, inline_text
from validator.ruleset.flatten import Flat
from validator.ruleset.parameters import LONGEST_LIST
from validator.watch import before_slow_work

FormatName = str | os.PathLike[str] | None
Inline = str | Mapping[str, Any] | None
Kept = TypeVar("Kept", Flat, Ruleset)

_RULESETS_KEPT = 128
_BYTES_OF_CUSTOM_RULESETS = 12 * limits.MEGABYTE
_BYTES_OF_FLATS = 2 * limits.MEGABYTE
_BYTES_A_FLAT_RULE = 2_000
_BYTES_A_CHARACTER = 8
# Longer than any value that a parameter accepts, so that cutting never makes one acceptable.
_LONGEST_SETTING = 300


class _Wanted(Struct, frozen=True):
    """What a compiled ruleset depends on, beside the cards and the files that it is read from."""

    format: str | Path | None
    inline: str | None
    parameters: str
    day: str | None = None


class CompiledRulesets:
    """For one snapshot. A ruleset is compiled again when a user's file has changed."""

    def __init__(self, catalog: Catalog, snapshot: Snapshot) -> None:
        self._catalog, self.snapshot = catalog, snapshot
        self._plain = Memo(self._compile_for_all, _RULESETS_KEPT)
        # With house rules, parameters or a date.
        self._custom = Shelf[_Wanted, tuple[Ruleset, budget.Cost]](
            lambda each: each[0].weight.bytes + each[0].view.bytes, _BYTES_OF_CUSTOM_RULESETS
        )
        self._flats = Shelf[_Wanted, tuple[Flat, budget.Cost]](
            lambda each: _bytes_of(each[0]), _BYTES_OF_FLATS
        )

    def get(
        self,
        format: FormatName,
        parameters: Mapping[str, Any] | None,
        inline: Inline,
        day: str | None,
    ) -> Ruleset:
        name = format if format is None or isinstance(format, str) else Path(format)
        text = None if inline is None else inline_text(inline)
        wanted = _Wanted(name, text, _parameters_key(parameters), day)
        if parameters and not all(map(_is_setting, parameters.values())):
            lists = self._list_parameters(wanted, parameters)
            wanted = replace(wanted, parameters=_parameters_key(parameters, lists))
        if parameters or inline is not None or day:
            return budget.once((self, wanted), partial(self._custom_ruleset, wanted))
        if (kept := self._plain[wanted]).is_stale():
            self._plain.pop(wanted, None)
            return self._plain[wanted]
        return kept

    def _list_parameters(self, wanted: _Wanted, parameters: Mapping[str, Any]) -> list[str]:
        """Only the ruleset can tell a list, which it is compiled with, from a decklist."""
        short = {name: value for name, value in parameters.items() if _is_setting(value)}
        wanted = replace(wanted, parameters=_parameters_key(short), day=None)
        return budget.once(("lists", wanted), lambda: self._kept_flat(wanted).of_type("list"))

    def _kept_flat(self, wanted: _Wanted) -> Flat:
        return _recall(self._flats, wanted, self._flatten)

    def _custom_ruleset(self, wanted: _Wanted) -> Ruleset:
        return _recall(self._custom, wanted, self._compile)

    def _compile_for_all(self, wanted: _Wanted) -> Ruleset:
        with budget.apart():
            return self._compile(wanted)

    def _compile(self, wanted: _Wanted) -> Ruleset:
        return Ruleset(self._flatten(wanted), view_on(self.snapshot, wanted.day), self._catalog)

    def _flatten(self, wanted: _Wanted) -> Flat:
        before_slow_work()
        catalog, format = self._catalog, wanted.format or ""
        if (text := wanted.inline) is None:
            document, base = catalog.document(format), None
        else:
            document = budget.once(("text", text), lambda: inline_document(text))
            base = catalog.document(format) if format and "extends" not in document.data else None
        return Flat(document, json.loads(wanted.parameters), catalog, base)


def _recall(
    shelf: Shelf[_Wanted, tuple[Kept, budget.Cost]],
    wanted: _Wanted,
    make: Callable[[_Wanted], Kept],
) -> Kept:
    """It is charged alike whether or not an earlier request has left it on the shelf."""
    kept = shelf.get(wanted)
    if kept and not kept[0].is_stale():
        budget.spend(*kept[1])
    else:
        kept = budget.measured(partial(make, wanted))
    shelf.put(wanted, kept)
    return kept[0]


def _bytes_of(flat: Flat) -> int:
    return len(flat.rules) * _BYTES_A_FLAT_RULE + len(flat.top.text) * _BYTES_A_CHARACTER


def _parameters_key(parameters: Mapping[str, Any] | None, lists: Container[str] = ()) -> str:
    """A decklist given as a parameter is read with each deck, so here it only counts as given."""
    if not parameters:
        return "{}"
    brief = {
        str(name): _in_full(value) if name in lists else _brief(value)
        for name, value in parameters.items()
    }
    return encodable(json.dumps(brief, sort_keys=True, ensure_ascii=False))


def _is_setting(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= _LONGEST_SETTING and "\n" not in value.strip()
    return isinstance(value, int | float | None)


def _brief(value: object) -> object:
    if isinstance(value, str) and "\n" not in value.strip():
        return value[:_LONGEST_SETTING]
    return value if _is_setting(value) else ["a list, a mapping or several lines"]


def _in_full(value: object) -> object:
    """Cut only where the list is refused in any case."""
    if isinstance(value, str):
        return value[: LONGEST_LIST + 1]
    if isinstance(value, list | tuple | set | frozenset):
        items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        return [
            each if _is_setting(each) else ["no short text"]
            for each in items[: limits.LIST_ITEMS.most + 1]
        ]
    return value if _is_setting(value) else [["a mapping"]]
