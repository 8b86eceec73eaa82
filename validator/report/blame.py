"""Makes findings that point at entries."""

from collections.abc import Sequence

from validator.deck.edits import Edit
from validator.deck.model import Listed
from validator.report.model import Finding


def about(
    entries: Sequence[Listed],
    code: str,
    message: str,
    severity: str = "error",
    fix: str | None = None,
    edits: Sequence[Edit] = (),
    **details: object,
) -> Finding:
    """`details` are the numbers and names that the message was made from."""
    return Finding(
        code,
        message,
        severity,
        cards=list({entry.card_name: None for entry in entries}),
        lines=sorted({entry.line for entry in entries if entry.line}),
        paths=[entry.path for entry in entries if entry.path],
        fix=fix,
        edits=placed(edits),
        details=details,
    )


def placed(edits: Sequence[Edit]) -> Sequence[Edit]:
    """Edits help only together, so one that points at no place spoils them all."""
    return edits if all(edit.line or edit.path for edit in edits) else ()
