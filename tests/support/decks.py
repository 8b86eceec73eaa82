import csv
import io
import json
from pathlib import Path

from openpyxl import Workbook

ROOT = Path(__file__).parents[2]
AZUSA = "Azusa, Lost but Seeking"


def example(name):
    return (ROOT / "examples" / "decks" / f"{name}.txt").read_text("utf-8")


def read_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def cases():
    return [
        case
        for path in sorted((ROOT / "tests" / "cases").glob("*.jsonl"))
        for case in read_lines(path)
    ]


def padded(*lines, size=60, land="Forest", leaders=(), more=""):
    """A list of these lines, filled up to its size with a basic land."""
    missing = size - len(leaders) - sum(int(line.split()[0]) for line in lines)
    head = "".join(f"1 {name}\n" for name in leaders)
    body = "\n".join([*lines, f"{missing} {land}"])
    return f"Commander\n{head}\n" * bool(leaders) + f"Deck\n{body}\n\n{more}"


def led(*lines, by=(AZUSA,), size=100, **more):
    return padded(*lines, size=size, leaders=by, **more)


def found(report, severity="error"):
    """Each finding of that severity, as its code and its cards."""
    return [(each.code, *each.cards) for each in report.findings if each.severity == severity]


def counts(report):
    return {zone: count for zone, count in report.to_dict()["deck"]["counts"].items() if count}


def assert_matches_case(report, case):
    errors = [finding for finding in report["findings"] if finding["severity"] == "error"]
    warnings = [finding for finding in report["findings"] if finding["severity"] == "warning"]
    assert report["legal"] is case["legal"], errors
    assert len(errors) == (not case["legal"]), "one fault gives one finding"
    assert not case["cards"] or set(case["cards"]) & set(errors[0]["cards"])
    assert bool(warnings) == case.get("warning", False)


def as_csv(rows, delimiter=","):
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter).writerows(rows)
    return output.getvalue()


def as_workbook(**sheets):
    workbook, output = Workbook(), io.BytesIO()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(output)
    return output.getvalue()
