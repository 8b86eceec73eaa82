"""Judges many registrations. One that cannot be judged is a result, and never stops the rest."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from validator import limits
from validator.cards.names import fold
from validator.cards.request_cards import RequestCards
from validator.cards.snapshot import Snapshot
from validator.errors import (
    CardDataError,
    DecklistError,
    EmptyDecklistError,
    InputError,
    MissingCardDataError,
    RequestLimitError,
    ValidatorError,
)
from validator.event.registration import Registration
from validator.limits import Budget
from validator.report.model import Finding, Json, Report
from validator.ruleset.catalog import LONGEST_FORMAT_NAME
from validator.service import FormatName, Service, describe_card_data, parameters_key
from validator.submission import unjudged
from validator.wording import join

_LONGEST_COMMANDER_CELL = 400
_REPEATS_SHOWN = 9
_COUNT_AND_PRINTING = re.compile(r"^1x? | \(\w+\).*$")


class BatchDefaults(NamedTuple):
    """What holds for every deck of the batch, unless its own entry says otherwise."""

    format: FormatName = None
    parameters: Mapping[str, Any] = {}
    commanders: Sequence[str] = ()
    custom_cards: RequestCards | None = None
    ruleset: str | Mapping[str, Any] | None = None
    clean: bool = False
    names: str | None = None


def judge_all(
    service: Service,
    registrations: Sequence[Registration],
    defaults: BatchDefaults,
    budget: Budget | None = None,
) -> Iterator[Json]:
    if not registrations:
        raise InputError("No deck was found, so nothing was checked.")
    # The whole batch is judged by one snapshot, even if a sync lands in the middle of it.
    snapshot = service.store.current()
    if defaults.format is not None or defaults.ruleset is not None:
        service.ruleset(
            defaults.format, defaults.parameters, defaults.ruleset, snapshot
        ).require_card_data(snapshot)
    elif not any(registration.format for registration in registrations):
        raise InputError("Name a format, such as commander, or give the sheet a Format column.")
    # Each format with each set of parameters is a ruleset to compile.
    variants = {
        (each.format, parameters_key(each.parameters)) for each in registrations if each.parameters
    }
    limits.BATCH_VARIANTS.enforce(len(variants))
    namesakes: dict[str, list[Registration]] = {}
    for registration in registrations:
        for key in registration.player_keys:
            namesakes.setdefault(key, []).append(registration)
    for registration in registrations:
        report = _judge(service, registration, defaults, snapshot, budget)
        repeats = next(
            (namesakes[key] for key in registration.player_keys if len(namesakes[key]) > 1), None
        )
        if repeats:
            report.findings.append(_duplicate(registration, repeats))
        yield {"id": registration.id, "origin": registration.origin._asdict(), **report.to_dict()}


def _judge(
    service: Service,
    registration: Registration,
    defaults: BatchDefaults,
    snapshot: Snapshot,
    budget: Budget | None,
) -> Report:
    try:
        defaults = _for_own_format(service, registration, defaults, snapshot)
        if registration.error:
            raise registration.error
        commanders = registration.commanders or defaults.commanders
        parameters = {**defaults.parameters, **registration.parameters}
        cells = registration.commander_cells
        if (
            cells
            and service.ruleset(
                defaults.format, parameters, defaults.ruleset, snapshot
            ).layout.leadership
        ):
            commanders = [
                name for cell in cells for name in _commanders_in(cell[:_LONGEST_COMMANDER_CELL])
            ]
        return service.validate(
            registration.decklist,
            defaults.format,
            parameters=parameters,
            commanders=commanders,
            custom_cards=defaults.custom_cards,
            ruleset=defaults.ruleset,
            clean=defaults.clean,
            names=defaults.names,
            budget=budget,
            snapshot=snapshot,
        )
    except ValidatorError as error:
        is_about_the_run = isinstance(error, CardDataError) and not isinstance(
            error, MissingCardDataError
        )
        if is_about_the_run or (budget and isinstance(error, RequestLimitError)):
            raise
        code = "empty_decklist" if isinstance(error, EmptyDecklistError) else "unreadable_entry"
        name = registration.format or (defaults.format if isinstance(defaults.format, str) else "")
        finding = Finding(
            code,
            str(error),
            fix="Send the list again." if isinstance(error, DecklistError) else None,
        )
        return unjudged(name[:LONGEST_FORMAT_NAME], finding, describe_card_data(snapshot))


def _for_own_format(
    service: Service, registration: Registration, defaults: BatchDefaults, snapshot: Snapshot
) -> BatchDefaults:
    """A row that says Commander stays under the league's rules if those extend Commander."""
    if registration.format is None:
        return defaults
    default = None
    if defaults.format is not None or defaults.ruleset is not None:
        default = service.ruleset(defaults.format, defaults.parameters, defaults.ruleset, snapshot)
        if fold(registration.format) in (fold(default.id), fold(default.name)):
            return defaults
    document = service.catalog.format(registration.format)
    if (
        default
        and default.flat.is_built_on(document)
        and (document is default.flat.top or not default.flat.top.shipped)
    ):
        return defaults
    known = service.ruleset(document.id, snapshot=snapshot).flat.parameters
    parameters = {name: value for name, value in defaults.parameters.items() if name in known}
    return defaults._replace(format=document.id, ruleset=None, parameters=parameters)


def _commanders_in(cell: str) -> list[str]:
    return [_COUNT_AND_PRINTING.sub("", line.strip()) for line in cell.splitlines() if line.strip()]


def _duplicate(registration: Registration, repeats: list[Registration]) -> Finding:
    lines = [str(each.origin.line) for each in repeats[:_REPEATS_SHOWN] if each.origin.line]
    where = f", at lines {join(lines)} of the sheet" if lines else ""
    message = f"{registration.id} is registered {len(repeats)} times{where}."
    return Finding("duplicate_registration", message, "warning", fix="Confirm which list counts.")
