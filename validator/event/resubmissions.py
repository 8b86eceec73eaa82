"""Tells which of a player's entries count."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from validator.cards.names import fold
from validator.event import identity, timestamps
from validator.event.registration import Registration
from validator.report.model import Finding
from validator.wording import join

CHOICES = ("all", "last", "first")

_ROWS_SHOWN = 9
_SHARED = {"email": "email address", "id": "ID", "team": "team name"}


class Standing(NamedTuple):
    """`player` and `submission` number who sent an entry and when, and `counted` is the place of
    the entry that counts in its stead.
    """

    player: int
    submission: int
    counted: int | None
    findings: list[Finding]


def settle(entries: Sequence[Registration], formats: Sequence[str], keep: str) -> list[Standing]:
    """A player's entries for different `formats` do not replace each other."""
    firsts: dict[object, int] = {}
    sent = [firsts.setdefault(each.submission or at, at) for at, each in enumerate(entries)]
    players = identity.players(entries, formats)
    standings = [Standing(player, at, None, []) for player, at in zip(players, sent, strict=True)]
    groups: dict[int, dict[int, list[int]]] = {}
    for at, player in enumerate(players):
        groups.setdefault(player, {}).setdefault(sent[at], []).append(at)
    orders: dict[str | None, list[bool]] = {}
    for group in (group for group in groups.values() if len(group) > 1):
        repeats = [entries[places[0]] for places in group.values()]
        if keep == "all":
            for at in (at for places in group.values() for at in places):
                standings[at].findings.append(_repeated(entries[at], repeats))
            continue
        for file in {each.origin.file for each in repeats} - orders.keys():
            column = (each.player.submitted for each in entries if each.origin.file == file)
            orders[file] = timestamps.day_first_choices(column)
        chosen, doubt = _choose(repeats, keep, orders)
        kept = list(group.values())[chosen]
        by_name = {fold(entries[at].player.name): at for at in reversed(kept)}
        for at in (at for places in group.values() if places is not kept for at in places):
            heir = by_name.get(fold(entries[at].player.name))
            standings[at] = standings[at]._replace(counted=kept[0] if heir is None else heir)
            if heir is None and entries[at].player.name:
                standings[kept[0]].findings.append(_other_name(entries[at]))
        if doubt:
            standings[kept[0]].findings.append(_unordered(repeats, keep))
    for at, namesakes in _namesakes(entries, formats, standings):
        standings[at].findings.append(_namesake(entries[at], namesakes))
    for at, kind in _sharers(entries, formats, standings):
        standings[at].findings.append(_shared(kind))
    return standings


def _choose(
    repeats: list[Registration], keep: str, orders: dict[str | None, list[bool]]
) -> tuple[int, bool]:
    """The place of the entry that counts, and whether timestamps were given but did not decide."""
    pick = max if keep == "last" else min
    by_row = pick(range(len(repeats)))
    if not any(each.player.submitted for each in repeats):
        return by_row, False
    winners = set()
    for way in 0, -1:
        moments = [
            timestamps.moment(each.player.submitted, orders[each.origin.file][way])
            for each in repeats
        ]
        known = [(moment, at) for at, moment in enumerate(moments) if moment is not None]
        if len(known) < len(repeats):
            return by_row, True
        winners.add(pick(known)[1])
    return (winners.pop(), False) if len(winners) == 1 else (by_row, True)


def _namesakes(
    entries: Sequence[Registration], formats: Sequence[str], standings: list[Standing]
) -> Iterator[tuple[int, list[Registration]]]:
    """Players of one name are surely two only if each has an address or an ID."""
    by_name: dict[tuple[str, str], dict[int, int]] = {}
    for at, (entry, standing) in enumerate(zip(entries, standings, strict=True)):
        if (name := fold(entry.player.name)) and standing.counted is None:
            by_name.setdefault((name, formats[at]), {}).setdefault(standing.player, at)
    for places in (each.values() for each in by_name.values() if len(each) > 1):
        namesakes = [entries[at] for at in places]
        if not all(each.player.email or each.player.id for each in namesakes):
            yield from ((at, namesakes) for at in places)


def _sharers(
    entries: Sequence[Registration], formats: Sequence[str], standings: list[Standing]
) -> Iterable[tuple[int, str]]:
    """The entries that were taken for different players', though they give one address or ID."""
    found: dict[int, str] = {}
    for (kind, *_), places in identity.claims(entries, formats).items():
        counted = [standings[at] for at in places if standings[at].counted is None]
        senders, rows = {each.player for each in counted}, {each.submission for each in counted}
        if kind in _SHARED and len(senders) > 1 and len(rows) > 1:
            found |= {at: kind for at in places if standings[at].counted is None}
    return found.items()


def _where(entries: Sequence[Registration]) -> str:
    origins = [each.origin for each in entries[: _ROWS_SHOWN + 1] if each.origin.row]
    is_one_table = len({(each.file, each.tab) for each in origins}) == 1
    rows = [f"{o.row}" if is_one_table else f"{o.row} of {o.tab or o.file}" for o in origins]
    rows[_ROWS_SHOWN:] = ["more"] * (len(rows) > _ROWS_SHOWN)
    return f", in row{'s' * (len(rows) > 1)} {join(rows)}" if rows else ""


def _repeated(entry: Registration, repeats: list[Registration]) -> Finding:
    message = (
        f"{entry.id} is registered {len(repeats)} times{_where(repeats)}. "
        "With `--resubmissions last`, only the latest counts."
    )
    return Finding("duplicate_registration", message, "warning", fix="Confirm which list counts.")


def _namesake(entry: Registration, namesakes: list[Registration]) -> Finding:
    message = (
        f"{len(namesakes)} entries are under the name {entry.player.name}{_where(namesakes)}, "
        "and nothing shows whether they are one player's. Each counts."
    )
    return Finding("duplicate_registration", message, "warning", fix="Confirm which are yours.")


def _shared(kind: str) -> Finding:
    message = f"Another player's entry has the same {_SHARED[kind]}. Each counts."
    fix = "If one was meant to replace the other, say which."
    return Finding("duplicate_registration", message, "warning", fix=fix)


def _other_name(replaced: Registration) -> Finding:
    message = (
        f"This entry replaces that of {replaced.id}{_where([replaced])}, which has another name "
        "but the same email address, ID or team."
    )
    fix = "If these are two players, say so, since only one list was checked."
    return Finding("resubmission_unclear", message, "warning", fix=fix)


def _unordered(repeats: list[Registration], keep: str) -> Finding:
    message = (
        f"The timestamps of the {len(repeats)} entries{_where(repeats)} are missing, unreadable, "
        f"or differ in order with the day or the month first. The {keep} in the file counts."
    )
    return Finding("resubmission_unclear", message, "warning", fix="Confirm which list counts.")
