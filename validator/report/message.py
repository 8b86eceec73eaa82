"""What a player is told. Advice for whoever runs the check is left out."""

import re

from validator.report.model import Json
from validator.report.run import cited, printable, problems

_QUOTED = re.compile(r'"[^"]*"')
_SENTENCE = re.compile(r'(?:"[^"]*"|[^.?!]|[.?!](?! ))+[.?!]?')
_FOR_THE_ORGANIZER = re.compile(r"`|(?<!\S)--[a-z]|\b[Pp]arameters?\b|/v1/")
_FIXES = {
    "unknown_card": "Check the spelling of the name.",
    "commander_unknown": "Say which card is your commander.",
    "commander_inferred": "If that is wrong, say which card is your commander.",
}
_OPENINGS = {
    "legal": "your list is legal{format}.",
    "illegal": "your list is not legal{format}.",
    "undetermined": "we could not confirm that your list is legal{format}.",
}


def message(result: Json) -> str:
    """Ready to send as it is, on one line."""
    name = f" in {result['ruleset']['name']}" if result["ruleset"] else ""
    parts = [f"Hello {result['id']}, {_OPENINGS[result['verdict']].format(format=name)}"]
    parts += (told(result, finding) for finding in problems(result))
    if not result["legal"]:
        parts.append("Please reply with your corrected list.")
    return printable(" ".join(parts))


def told(result: Json, finding: Json) -> str:
    said = _plain(finding["message"]) or "The list could not be checked."
    fix = _plain(written := finding["fix"] or "")
    if fix != written:
        fix = f"{_FIXES.get(finding['code'], '')} {fix}"
    place = cited(result, finding, most=1)
    return printable(f"{place.capitalize()}: {said} {fix}" if place else f"{said} {fix}")


def _plain(text: str) -> str:
    if not ("`" in text or "--" in text or "arameter" in text or "/v1/" in text):
        return text
    sentences = _SENTENCE.findall(text)
    kept = (each for each in sentences if not _FOR_THE_ORGANIZER.search(_QUOTED.sub("", each)))
    return "".join(kept).strip()
