"""Several reports as one answer: `{"summary": ..., "results": [...]}`.

Renderers take this form, and not objects, so that a remote service's answer renders the same.
"""

import re
from collections import Counter

from validator.report.model import Json
from validator.report.unread_names import unread_names

# Control characters move a terminal's cursor, and direction marks reorder what a judge reads.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_RANK = {"illegal": 0, "undetermined": 1, "legal": 2}


def assemble_run(results: list[Json], fail_on_warning: bool = False) -> Json:
    verdicts = Counter(result["verdict"] for result in results)
    failed = sum(fails(result, fail_on_warning) for result in results)
    summary = {
        "total": len(results),
        "legal": verdicts["legal"],
        "illegal": verdicts["illegal"],
        "undetermined": verdicts["undetermined"],
        "with_warnings": sum(map(has_warning, results)),
        "failed": failed,
        "fail_on_warning": fail_on_warning,
    }
    return {"summary": summary, "results": results, "unread_names": unread_names(results)}


def has_warning(result: Json) -> bool:
    return any(finding["severity"] == "warning" for finding in result["findings"])


def fails(result: Json, fail_on_warning: bool) -> bool:
    return not result["legal"] or (fail_on_warning and has_warning(result))


def worst_first(run: Json) -> list[Json]:
    return sorted(run["results"], key=lambda each: (_RANK[each["verdict"]], not has_warning(each)))


def problems(result: Json) -> list[Json]:
    return [finding for finding in result["findings"] if finding["severity"] != "info"]


def advice(finding: Json) -> str:
    """What to tell the player, on one line."""
    return printable(f"{finding['message']} {finding['fix'] or ''}".strip())


def tally(run: Json) -> str:
    summary = run["summary"]
    parts = [f"{summary[verdict]} {verdict}" for verdict in ("legal", "illegal", "undetermined")]
    if summary["with_warnings"]:
        parts.append(f"{summary['with_warnings']} with warnings")
    return f"{summary['total']} deck{'s' * (summary['total'] != 1)}: {', '.join(parts)}."


def provenance(results: list[Json]) -> str:
    """Which card data and rulesets judged."""
    data = results[0]["card_data"]
    rulesets = {r["format"]: r["ruleset"]["digest"] for r in results if r["ruleset"]}
    text = f"Card data: {data['source']}, {data['updated_at']} ({data['id']})."
    if rulesets:
        text += f" Rules: {', '.join(f'{name} ({digest})' for name, digest in rulesets.items())}."
    return printable(text)


def data_warning(results: list[Json]) -> str | None:
    warning = results[0]["card_data"]["warning"]
    return printable(warning) if warning else None


def printable(text: object) -> str:
    """Users' text, safe on one line of a terminal or a CI log, where `##[` starts a command."""
    line = " ".join(str(text).split())
    return _UNPRINTABLE.sub("\ufffd", line).replace("##[", "## [")


def printable_line(text: str) -> str:
    """As `printable`, with the line's indent kept."""
    return " " * (len(text) - len(text.lstrip(" "))) + printable(text)
