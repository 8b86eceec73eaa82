"""Files as people save them, each with every answer that would be right."""

import json

from tests.support.decks import ROOT, read_lines

AREAS = ("reading", "names")
MESSY_CASES = [
    case
    for case in read_lines(ROOT / "tests" / "cases" / "messy-cases.jsonl")
    if case["area"] in AREAS
]


def assert_messy_case(cli, tmp_path, case):
    want, file = case["want"], tmp_path / "list.txt"
    file.write_bytes(case["text"].encode())
    checked = cli(
        "check", file, "-f", case["format"], "-o", "json", "--clean", *case.get("args", ())
    )
    (report,) = json.loads(checked.stdout)["results"]
    deck, findings = report["deck"], report["findings"]
    if report["ruleset"] is None:
        assert {"refused", "undetermined"} & set(want["verdict"]), findings
        return
    assert report["verdict"] in want["verdict"], findings
    assert deck["counts"] | want.get("counts", {}) == deck["counts"]
    assert deck["commanders"] == want.get("commanders", deck["commanders"])
    assert not set(deck["commanders"]) & set(want.get("not_commanders", ()))
    if report["legal"] and "warning" in want:
        assert any(each["severity"] == "warning" for each in findings) == want["warning"]
    for name in want.get("holds", ()):
        assert name in deck["clean"]
    if "suggests" in want:
        suggested = [name for each in findings for name in each["suggestions"][:3]]
        assert want["suggests"] in suggested or want["suggests"] in deck["clean"]
    offered = {edit["to"] for each in findings for edit in each["edits"]}
    assert not offered & set(want.get("no_edit_to", ()))
