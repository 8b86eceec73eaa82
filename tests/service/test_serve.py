import json
import re
import socket
import subprocess

import requests

from tests.support.decks import ROOT
from tests.support.server import COMMAND, Server
from validator.limits import BODY_BYTES


def serve(*flags):
    return subprocess.run(
        [*COMMAND, "serve", *map(str, flags)], capture_output=True, text=True, timeout=60
    )


def test_offline_it_starts_on_the_starter_cards_and_says_so(server):
    assert "starter cards" in server.log_lines[0]["message"]
    assert f"Listening at: {server.url}" in server.output
    assert all(line.startswith("{") for line in server.output.splitlines())
    assert server.validate("60 Forest").json()["legal"]


def test_a_port_that_is_taken_is_refused(server):
    done = serve("--port", server.port)
    assert (done.returncode, "Cannot listen" in done.stderr) == (2, True)


def test_a_broken_custom_ruleset_stops_start_up(tmp_path, monkeypatch):
    (tmp_path / "shop.yaml").write_text("extends: modern\nrules:\n  a: {bann: [Fog]}")
    monkeypatch.setenv("VALIDATOR_RULESETS", str(tmp_path))
    done = serve()
    assert (done.returncode, "shop.yaml:3" in done.stderr) == (2, True)


def test_bodies_in_chunks_and_past_the_limit(server):
    def status(data):
        return requests.post(
            f"{server.url}/v1/validate?format=modern", data, timeout=30
        ).status_code

    too_long = b"x" * (BODY_BYTES.most + 1)
    assert [
        status(iter([b"30 Forest\n", b"30 Island"])),
        status(too_long),
        status(iter([too_long])),
    ] == [200, 413, 413]


def test_a_body_that_is_declared_too_long_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), 30) as connection:
        connection.sendall(
            b"POST /v1/validate HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 999999999\r\n\r\n"
        )
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_metrics_add_up_across_workers(tmp_path):
    with Server(tmp_path, workers=2) as server:
        for _ in range(40):
            server.validate("60 Forest")
        for _ in range(6):
            metrics = server.get("/metrics").text
            assert 'validator_decks_total{format="modern",verdict="legal"} 40.0' in metrics
            assert re.search(r"^validator_card_data_age_seconds \d", metrics, re.MULTILINE)


def test_check_through_a_server_gives_the_local_results(cli, server):
    event = ROOT / "examples" / "event"
    flags = [
        "check",
        event / "registrations.csv",
        "-f",
        event / "league.yaml",
        "--param",
        "bracket=3",
        "-o",
        "json",
    ]
    here, there = cli(*flags), cli(*flags, "--server", server.url)
    told = [
        [
            (r["id"], r["origin"], [f["message"] for f in r["findings"]])
            for r in json.loads(each.stdout)["results"]
        ]
        for each in (here, there)
    ]
    assert (there.exit_code, told[1]) == (1, told[0])


def test_check_tells_what_went_wrong_with_a_server(cli, server):
    for url, format, cause in (
        (server.url, "modrn", "Did you mean"),
        ("http://127.0.0.1:1", "modern", "Cannot reach"),
    ):
        result = cli("check", "-", "-f", format, "--server", url, input="60 Forest")
        assert (result.exit_code, cause in result.stderr) == (2, True)
