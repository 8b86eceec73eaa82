"""JSON as the command prints it."""

import json

from validator.report.model import Json

_MOST_INDENTED = 50


def render_run(run: Json) -> str:
    """Indenting is slow, and nobody reads a large run by eye."""
    return dump(run, indented=len(run["results"]) <= _MOST_INDENTED)


def dump(value: object, indented: bool = True) -> str:
    # Even inside a string, a CI log takes ##[ for the start of a command.
    return json.dumps(value, indent=2 if indented else None).replace("##[", "##\\u005b") + "\n"
