"""The real server beside costly requests, clients that leave, and a log that nobody reads."""

import json
import re
import socket
import subprocess
import sys

import pytest
import requests

from tests.support.server import COMMAND, Load, Server, free_port, wait_for

# With this, any request leaves a worker crowded.
SMALL_ROOM = """
from validator.api import housekeeping
housekeeping.CROWDED = housekeeping._LEAST_GROWTH = 0
"""


def test_a_batch_stops_when_its_client_leaves(server):
    def lines():
        return [each for each in server.log_lines if each.get("request_id") == "left"]

    decks = [{"decklist": f"1 Forest {at} or so\n" + "1 Fog (M12) 1\n" * 99} for at in range(5_000)]
    body = json.dumps({"format": "modern", "decks": decks})
    head = "POST /v1/validate/batch HTTP/1.1\r\nHost: a\r\nX-Request-ID: left\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        for _ in range(20):
            assert server.get("/healthz").ok
        assert not lines()
    assert wait_for(lines)[0]["status"] == 499


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a worker its size")
def test_a_crowded_worker_gives_way_to_a_new_one_which_counts_on(tmp_path):
    def answered():
        counts = re.findall(r"validator_decks_total{.*} (.*)", server.get("/metrics").text)
        return sum(map(float, counts))

    (tmp_path / "sitecustomize.py").write_text(SMALL_ROOM)
    judged = 0
    with Server(tmp_path, PYTHONPATH=tmp_path) as server:
        for renewals in 1, 2:
            assert server.get("/v1/formats").ok
            wait_for(lambda at=renewals: server.output.count("has grown") >= at)
            with Load(server.url) as load:
                wait_for(lambda at=renewals: server.output.count("Stopped old worker") >= at)
            # Only a connection that waits on the old socket as that closes is reset.
            assert set(load.outcomes) <= {"right", "lost"}
            assert load.outcomes["lost"] <= Load.THREADS
            judged += load.outcomes["right"]
        assert len(set(server.worker_pids)) >= 3
        assert answered() == judged


def test_a_log_that_nobody_reads_stalls_nothing(tmp_path):
    port = free_port()
    command, url = [*COMMAND, "serve", f"--port={port}", "--workers=1"], f"http://127.0.0.1:{port}"
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        try:
            wait_for(lambda: requests.get(f"{url}/healthz", timeout=30).ok)
            with requests.Session() as session:
                for _ in range(600):  # Twice what the pipe holds.
                    answer = session.get(
                        f"{url}/healthz", headers={"X-Request-ID": "a" * 64}, timeout=30
                    )
                    assert answer.ok
        finally:
            process.terminate()
        assert process.wait(20) == 0
