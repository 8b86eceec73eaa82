import csv
import io
import json
from pathlib import Path

from openpyxl import Workbook, load_workbook

ROOT = Path(__file__).parents[2]
AZUSA = "Azusa, Lost but Seeking"
CASE_FINDINGS = json.loads((ROOT / "tests" / "cases" / "findings.json").read_text("utf-8"))


def example(name):
    return (ROOT / "examples" / "decks" / f"{name}.txt").read_text("utf-8")


def read_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def cases():
    return [
        case
        for path in sorted((ROOT / "tests" / "cases").glob("*.jsonl"))
        if path.stem != "messy-cases"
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
    """One fault gives one finding, which is the one that `findings.json` has for the case."""
    faults = [finding for finding in report["findings"] if finding["severity"] != "info"]
    verdict, expected = "legal", []
    if not case["legal"] or case.get("warning"):
        wanted = CASE_FINDINGS[case["id"]]
        verdict = wanted["verdict"]
        expected = [("warning" if case["legal"] else "error", wanted["code"], wanted["rule"])]
    assert [(each["severity"], each["code"], each["rule"]) for each in faults] == expected
    assert (report["verdict"], report["legal"]) == (verdict, case["legal"])
    assert not case["cards"] or set(case["cards"]) & set(faults[0]["cards"])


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


def hidden(workbook, title):
    opened, output = load_workbook(io.BytesIO(workbook)), io.BytesIO()
    opened[title].sheet_state = "hidden"
    opened.save(output)
    return output.getvalue()
