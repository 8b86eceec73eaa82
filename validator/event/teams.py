"""Applies the rules between decks, to each team and to the whole event."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from validator.cards.snapshot import Snapshot
from validator.errors import InputError, RulesetError
from validator.event.registration import Registration
from validator.event.resubmissions import Standing
from validator.event.team_blocks import LARGEST_TEAM
from validator.judge import signed
from validator.report.model import Finding, Report
from validator.rules.between import BetweenDecks, Member
from validator.rules.exclusive import Exclusive
from validator.rules.team import Team
from validator.rules.view import DeckView, Setting
from validator.ruleset.compile import BoundRule, Ruleset
from validator.ruleset.conditions import suits_deck
from validator.selectors.selector import SelectorError

_UNIFIED = Exclusive({})


class Judged(NamedTuple):
    """`ruleset` is None for an entry that could not be judged."""

    registration: Registration
    standing: Standing
    report: Report
    ruleset: Ruleset | None


def require_teams(entries: Sequence[Registration]) -> None:
    if len(entries) > LARGEST_TEAM and not any(each.player.team for each in entries):
        raise InputError(
            f"Unified decks are compared within a team, and none of the {len(entries)} entries "
            "names one. Name the sheet's column of teams, or give each deck a team."
        )


def judge_together(entries: Sequence[Judged], unified: bool, snapshot: Snapshot) -> None:
    """Adds to each entry's findings."""
    rulesets = {each.ruleset for each in entries if each.ruleset}
    if not (unified or any(map(_between, rulesets))):
        return
    members = {id(each): _member(each, snapshot) for each in entries}
    teams: dict[str, list[Judged]] = {}
    for each in entries:
        teams.setdefault(each.registration.player.team_key, []).append(each)
    for name, team in teams.items():
        if not name and (len(teams) > 1 or len(team) > _largest(rulesets)):
            for each in team:
                if each.ruleset and (unified or _between(each.ruleset, "team")):
                    each.report.findings.append(_without_a_team(unified))
            continue
        _apply_rulesets(team, members, "team", is_named=bool(name))
        found = team[0].report.findings
        if unified and name and len(team) == 1 and all(f.code != "wrong_team_size" for f in found):
            found.append(_alone())
        if unified and not any(each.ruleset and _has_unified(each.ruleset) for each in team):
            _apply_unified(team, members)
    _apply_rulesets(entries, members, "event", is_named=True)


def _between(ruleset: Ruleset, among: str | None = None) -> list[BoundRule]:
    return [
        bound
        for bound in ruleset.rules
        if isinstance(bound.rule, BetweenDecks) and among in (None, bound.rule.among)
    ]


def _largest(rulesets: set[Ruleset]) -> int:
    rules = (bound.rule for ruleset in rulesets for bound in ruleset.rules)
    return min((r.max for r in rules if isinstance(r, Team) and r.max), default=LARGEST_TEAM)


def _has_unified(ruleset: Ruleset) -> bool:
    return any(
        vars(bound.rule) == vars(_UNIFIED) and bound.keys.severity == "error"
        for bound in _between(ruleset, "team")
        if not bound.keys.when_deck
    )


def _member(entry: Judged, snapshot: Snapshot) -> Member:
    view, ruleset, deck = None, entry.ruleset, entry.report.judged_deck
    if ruleset and deck:
        setting = Setting(ruleset.layout, ruleset.admission, ruleset.name, ruleset.view.today)
        view = DeckView(deck, setting)
    return Member(entry.registration.id, view, entry.standing.player, entry.standing.submission)


def _apply_rulesets(
    group: Sequence[Judged], members: dict[int, Member], among: str, is_named: bool
) -> None:
    """A deck hears only from its own ruleset's rules, whatever its teammates' formats are."""
    for ruleset in dict.fromkeys(each.ruleset for each in group if each.ruleset):
        for bound in _between(ruleset, among):
            if is_named or not isinstance(bound.rule, Team):
                try:
                    for entry, finding in _faults(bound, ruleset, group, members):
                        entry.report.findings.append(signed(finding, bound))
                except SelectorError as error:
                    raise RulesetError(f"{bound.source}: {error}") from None


def _faults(
    bound: BoundRule, ruleset: Ruleset, group: Sequence[Judged], members: dict[int, Member]
) -> Iterator[tuple[Judged, Finding]]:
    assert isinstance(bound.rule, BetweenDecks)
    if bound.rule.among == "event":
        group = [each for each in group if each.report.format == ruleset.id]
    for at, finding in bound.rule.check_together([members[id(each)] for each in group]):
        entry, deck = group[at], members[id(group[at])].deck
        if entry.ruleset is ruleset and deck and suits_deck(bound.keys, deck):
            yield entry, finding


def _apply_unified(team: Sequence[Judged], members: dict[int, Member]) -> None:
    """The tournament rule holds only among decks of one format."""
    formats = dict.fromkeys(each.report.format for each in team if each.ruleset)
    for format in formats:
        group = [each for each in team if not each.ruleset or each.report.format == format]
        for at, finding in _UNIFIED.check_together([members[id(each)] for each in group]):
            finding.rule, finding.reference = "unified", "MTR 8.4"
            group[at].report.findings.append(finding)
    for each in team if len(formats) > 1 else ():
        message = "The deck was not compared with its teammates' decks of other formats."
        each.report.findings.append(Finding("team_not_checked", message, "warning", "unified"))


def _without_a_team(unified: bool) -> Finding:
    """A run that asked for the comparison may not pass without it."""
    message = "The entry names no team, so it was not compared with any teammate's deck."
    severity = "error" if unified else "warning"
    return Finding("team_not_checked", message, severity, fix="Say which team it belongs to.")


def _alone() -> Finding:
    message = "No other entry names this team, so the deck was compared with none."
    fix = "Check that your teammates gave the same team name."
    return Finding("team_not_checked", message, "warning", "unified", fix=fix)
