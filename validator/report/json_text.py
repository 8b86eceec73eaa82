"""JSON as the command prints it."""

import json

from validator.report.model import Json
from validator.report.run import CI_COMMAND

_MOST_INDENTED = 50


def render_run(run: Json) -> str:
    """Indenting is slow, and nobody reads a large run by eye."""
    return dump(run, indented=len(run["results"]) <= _MOST_INDENTED)


def dump(value: object, indented: bool = True) -> str:
    text = json.dumps(value, indent=2 if indented else None)
    return CI_COMMAND.sub(r"#\\u0023", text) + "\n"
