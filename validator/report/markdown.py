"""Markdown, for a job summary or a pull request."""

import re

from validator.report import unread_names
from validator.report.model import Json
from validator.report.run import (
    advice,
    data_warning,
    printable,
    printable_line,
    problems,
    provenance,
    tally,
    worst_first,
)

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])")
# Links, mentions and issue references need no markup, so a zero-width space breaks them.
_LIVE = re.compile(r"(?<!\w)@|#(?=\d)|:(?=//)|www(?=\.)", re.IGNORECASE)


def render_run(run: Json) -> str:
    lines = ["## Deck check", "", f"**{tally(run)}**", ""]
    if warning := data_warning(run["results"]):
        lines += (f"> **Warning:** {_text(warning)}", "")
    rows = [_row(result) for result in worst_first(run) if problems(result)]
    if rows:
        lines += (
            "| Deck | Format | Verdict | What to tell the player |",
            "| --- | --- | --- | --- |",
            *rows,
            "",
        )
    if nicknames := unread_names.nickname_lines(run):
        # An indented block has no fence that a name could close.
        lines += (unread_names.HEADING, "", *(f"    {printable_line(e)}" for e in nicknames), "")
    return "\n".join((*lines, _text(provenance(run["results"])), ""))


def _row(result: Json) -> str:
    told = "<br>".join(
        (f"Line {finding['lines'][0]}: " if finding["lines"] else "") + _text(advice(finding))
        for finding in problems(result)
    )
    verdict = "legal, with warnings" if result["legal"] else f"**{result['verdict']}**"
    return f"| {_text(result['id'])} | {_text(result['format'])} | {verdict} | {told} |"


def _text(value: object) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", printable(value).translate(_ENTITIES))
    return _LIVE.sub(r"\g<0>&#8203;", escaped)
