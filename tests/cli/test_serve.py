import socket

from tests import loopback
from tests.service import run, running


def post(url, *lines):
    for line in lines:
        loopback.post(f"{url}/api/tables/1/commands", json={"id": line, "line": line}).raise_for_status()


def test_a_round_goes_on_after_kill_9(tmp_path):
    with running("serve", "--data", tmp_path, "--port", 0) as (process, url):
        post(url, "bet 1 10", "TS TD 9H")
        process.kill()
    with running("serve", "--data", tmp_path, "--port", 0) as (process, url):
        post(url, "TS TD 9H", "stand", "8C")
        (round,) = loopback.get(f"{url}/api/tables/1/rounds").json()["rounds"]
    assert (round["boxes"][0]["net"], round["alerts"]) == ("10.00", [])
    assert process.returncode == 0


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--data", tmp_path, "--port", port)
    assert result.returncode == 2
    assert f"port {port}: address already in use" in result.stderr
