import json

import pytest

from tests.support.messy import MESSY_CASES, assert_messy_case


@pytest.fixture
def exports(corpus):
    files = json.loads((corpus / "exports" / "expected.json").read_text())["files"]
    assert len(files) > 50
    return [(file, (corpus / "exports" / file["file"]).read_bytes()) for file in files]


def test_every_export_gives_its_totals(judge, exports):
    for expected, content in exports:
        report = judge(content, expected["read_as"]).to_dict()
        counts = report["deck"]["counts"]
        asked = next((f for f in report["findings"] if f["code"] == "commander_unknown"), None)
        if expected["content"] == "collection":
            assert counts["main"] + counts["ignored"] == expected["totals"]["main"], expected[
                "file"
            ]
        elif asked and expected["ambiguous"]:
            assert counts == expected["literal_totals"], expected["file"]
            assert set(expected["commanders"]) <= set(asked["cards"])
        else:
            assert counts == expected["totals"], expected["file"]
            assert sorted(report["deck"]["commanders"]) == sorted(expected["commanders"])
        assert not {"unknown_card", "unreadable_line"} & {f["code"] for f in report["findings"]}


def test_every_exports_clean_form_reads_back(judge, exports):
    for expected, content in exports:
        first = judge(content, expected["read_as"], clean=True).to_dict()
        again = judge(first["deck"]["clean"], expected["read_as"], clean=True).to_dict()
        assert (again["verdict"], again["deck"] | {"dialect": ""}) == (
            first["verdict"],
            first["deck"] | {"dialect": ""},
        ), expected["file"]


def test_check_and_the_routes_read_every_export_as_the_library_does(
    judge, cli, client, corpus, exports
):
    for expected, content in exports:
        format = expected["read_as"]
        checked = cli("check", corpus / "exports" / expected["file"], "-f", format, "-o", "json")
        (result,) = json.loads(checked.stdout)["results"]
        posted = client.post(
            f"/v1/validate?format={format}",
            data=content,
            content_type="application/x-www-form-urlencoded",
        )
        assert result["deck"] == posted.json["deck"] == judge(content, format).to_dict()["deck"], (
            expected["file"]
        )


@pytest.mark.parametrize("case", MESSY_CASES, ids=lambda case: case["id"])
def test_messy_case(cli, tmp_path, case):
    assert_messy_case(cli, tmp_path, case)
