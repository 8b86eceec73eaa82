"""GitHub Actions annotations, each on the file and line of its fault."""

from validator.report.model import Json
from validator.report.run import (
    advice,
    data_warning,
    printable,
    problems,
    provenance,
    tally,
    worst_first,
)


def render_run(run: Json) -> str:
    lines = [
        _annotation(result, finding) for result in worst_first(run) for finding in problems(result)
    ]
    if warning := data_warning(run["results"]):
        lines.append(f"::warning title=Card data::{_data(warning)}")
    return "\n".join((*lines, tally(run), provenance(run["results"]), ""))


def _annotation(result: Json, finding: Json) -> str:
    origin, properties = result["origin"], {}
    if origin["file"]:
        properties["file"] = origin["file"]
    if origin["line"]:
        offset = finding["lines"][0] - 1 if finding["lines"] else 0
        properties["line"] = origin["line"] + (offset if offset < origin["line_count"] else 0)
    properties["title"] = f"{result['id']}: {finding['rule']}"
    written = ",".join(f"{key}={_property(printable(value))}" for key, value in properties.items())
    message = f"{printable(result['id'])}: {advice(finding)}"
    return f"::{finding['severity']} {written}::{_data(message)}"


def _data(text: str) -> str:
    return text.replace("%", "%25")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
