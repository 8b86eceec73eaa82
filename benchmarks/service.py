"""Requests a second and a worker's memory, over HTTP on loopback. The load comes from wrk."""

import json
import re
import socket
import statistics
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

import requests

from benchmarks.bench import COMMAND, Bench, median_seconds, run

_LUA = """
local bodies, at = {}, 0
init = function(args)
  for body in io.lines(args[1]) do
    bodies[#bodies + 1] = wrk.format("POST", nil, {["Content-Type"] = "application/json"}, body)
  end
end
request = function() at = at % #bodies + 1; return bodies[at] end
"""


def throughput(bench: Bench):
    bodies, script = bench.scratch / "bodies.jsonl", bench.scratch / "bodies.lua"
    script.write_text(_LUA)
    bodies.write_text(
        "".join(json.dumps({"format": "commander", "decklist": t}) + "\n" for t in bench.commander)
    )

    def rate(url, log):
        """Requests in a second of the clock, and in one of the worker's processor time."""
        before = _processor_seconds(log)
        said = run(
            ["wrk", "-t1", "-c8", "-d1s", "-s", script, f"{url}/v1/validate", "--", bodies]
        ).stdout
        assert "Non-2xx" not in said, said
        answered = int(re.search(r"(\d+) requests in", said)[1])
        by_the_clock = float(re.search(r"Requests/sec:\s+([\d.]+)", said)[1])
        return by_the_clock, answered / (_processor_seconds(log) - before)

    logs = [bench.scratch / f"{name}.log" for name in ("serve", "plain", "gated")]
    log = logs[0]
    granian = [sys.executable, "-m", "granian", "--http=1", "--no-ws"]
    plain = [*granian, "--interface=wsgi", "--blocking-threads=1", "benchmarks.echo:app"]
    gated = [*granian, "--interface=rsgi", "--factory", "benchmarks.echo:BehindGateway"]
    with (
        serving([*COMMAND, "serve", "--workers=1"], log) as ours,
        serving(plain, logs[1]) as plain_echo,
        serving(gated, logs[2]) as gated_echo,
    ):
        with requests.Session() as session:
            for deck in bench.decks:
                body = {"format": deck["format"], "decklist": deck["text"]}
                assert session.post(f"{ours}/v1/validate", json=body).json()["legal"]
        status = (worker_of(log) / "status").read_text()
        peak = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024
        # Short turns, so that a slow spell of the machine falls on all alike.
        turns = [list(map(rate, (ours, plain_echo, gated_echo), logs)) for _ in range(15)]
    for at, second in enumerate(("second", "second of processor time")):
        served, on_wsgi, on_gateway = (
            statistics.median(rates[at] for rates in side) for side in zip(*turns, strict=True)
        )
        yield (
            f"Requests a {second}, one worker, logs and metrics on",
            f"{served:,.0f}",
            f"bare Flask echo: {on_wsgi:,.0f} on plain WSGI; {on_gateway:,.0f} behind our gateway",
            f"{served / on_wsgi:.0%}; {served / on_gateway:.0%}",
        )
    peer = f"mtg-mcp-server {bench.peer_megabytes:.0f} MB" if bench.peer_megabytes else ""
    yield f"Peak memory of a worker after {len(bench.decks):,} decks", f"{peak:.0f} MB", peer, ""
    passes = [_first_pass(bench.commander, log) for _ in range(5)]
    first, second = map(statistics.median, zip(*passes, strict=True))
    yield (
        "A served worker's first pass over unseen decks, in processor time",
        f"{first * 1e6:,.0f} µs",
        f"its second pass {second * 1e6:,.0f} µs",
        f"{first / second:.1f} times",
    )


def _first_pass(decks: list[str], log: Path) -> list[float]:
    """A new worker's seconds for each deck, and then once more."""
    bodies = [json.dumps({"format": "commander", "decklist": text}).encode() for text in decks]
    with (
        serving([*COMMAND, "serve", "--workers=1"], log) as url,
        closing(HTTPConnection(url.removeprefix("http://"))) as connection,
    ):

        def send_all():
            for body in bodies:
                connection.request("POST", "/v1/validate", body)
                assert json.load(connection.getresponse())["legal"]

        wait_until_idle(log)
        clock = partial(_processor_seconds, log)
        return [each / len(decks) for each in median_seconds(1, send_all, send_all, clock=clock)]


def wait_until_idle(log: Path) -> None:
    """A new worker first compiles the formats, and indexes the cards' names."""
    while True:
        before = _processor_seconds(log)
        time.sleep(0.5)
        if _processor_seconds(log) - before < 0.02:
            return


def _processor_seconds(log: Path) -> float:
    threads = worker_of(log).glob("task/*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


def worker_of(log: Path) -> Path:
    """The newest worker's folder in /proc."""
    return Path("/proc", re.match(r"\d+", log.read_text().rpartition("worker-1 with PID: ")[2])[0])


@contextmanager
def serving(command: list, log: Path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    with (
        log.open("w") as output,
        subprocess.Popen([*command, f"--port={port}"], stdout=output, stderr=output) as server,
    ):
        try:
            for _ in range(200):
                with suppress(requests.ConnectionError):
                    requests.get(f"{url}/healthz")
                    break
                time.sleep(0.1)
            yield url
        finally:
            server.terminate()
