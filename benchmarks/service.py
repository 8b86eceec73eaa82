"""Requests a second and a worker's memory, over HTTP on loopback. The load comes from wrk."""

import json
import re
import socket
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import requests

from benchmarks.bench import COMMAND, Bench, run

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

    def rate(url):
        said = run(
            ["wrk", "-t1", "-c8", "-d1s", "-s", script, f"{url}/v1/validate", "--", bodies]
        ).stdout
        assert "Non-2xx" not in said, said
        return float(re.search(r"Requests/sec:\s+([\d.]+)", said)[1])

    log = bench.scratch / "serve.log"
    granian = [sys.executable, "-m", "granian", "--http=1", "--no-ws"]
    plain = [*granian, "--interface=wsgi", "--blocking-threads=1", "benchmarks.echo:app"]
    gated = [*granian, "--interface=rsgi", "--factory", "benchmarks.echo:BehindGateway"]
    with (
        serving([*COMMAND, "serve", "--workers=1"], log) as ours,
        serving(plain, log.with_stem("plain")) as plain_echo,
        serving(gated, log.with_stem("gated")) as gated_echo,
    ):
        with requests.Session() as session:
            for deck in bench.decks:
                body = {"format": deck["format"], "decklist": deck["text"]}
                assert session.post(f"{ours}/v1/validate", json=body).json()["legal"]
        worker = re.search(r"worker-1 with PID: (\d+)", log.read_text())[1]
        peak = (
            int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{worker}/status").read_text())[1]) / 1024
        )
        # Short turns, so that a slow spell of the machine falls on all alike.
        turns = [(rate(ours), rate(plain_echo), rate(gated_echo)) for _ in range(15)]
        served, on_wsgi, on_gateway = map(statistics.median, zip(*turns, strict=True))
    yield (
        "Requests a second, one worker, logs and metrics on",
        f"{served:,.0f}",
        f"bare Flask echo: {on_wsgi:,.0f} on plain WSGI; {on_gateway:,.0f} behind our gateway",
        f"{served / on_wsgi:.0%}; {served / on_gateway:.0%}",
    )
    peer = f"mtg-mcp-server {bench.peer_megabytes:.0f} MB" if bench.peer_megabytes else ""
    yield f"Peak memory of a worker after {len(bench.decks):,} decks", f"{peak:.0f} MB", peer, ""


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
