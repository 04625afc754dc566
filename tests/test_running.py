"""The service as a process: stopping, a full disk, and what it logs."""

import resource
import signal
import socket

import pytest
from playwright.sync_api import expect
from websockets import ConnectionClosedError

from assistant.store.journal.journal import Journal
from assistant.store.journal.verify import verify_journal
from assistant.web.catalogs import Translator
from tests.service import Service
from tests.store.journals import journal_path
from tests.streams import opened_by
from tests.waiting import eventually

DEAL = ("bet 1 10", "TS", "9H", "KD")
FINISH = ("stand", "TC")


def test_sigterm_stops_cleanly_with_a_screen_open_and_the_round_resumes(tmp_path):
    with Service(tmp_path) as service:
        assert service.started()
        for line in DEAL:
            service.send(line).raise_for_status()
        with opened_by(service.client, "/api/tables/1/stream") as stream:
            service.process.send_signal(signal.SIGTERM)
            with pytest.raises(ConnectionClosedError, match="received 1012"):  # Ended, and not just cut.
                list(stream)
        assert service.finish() == 0
        assert "Traceback" not in service.output
    with Service(tmp_path) as service:
        assert service.started()
        for line in FINISH:
            service.send(line).raise_for_status()
        assert [round["boxes"][0]["net"] for round in service.rounds()] == ["10.00"]


def allow_files_of(service, size):
    """The kernel then refuses writes as on a full disk, and that takes no root."""
    resource.prlimit(service.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_a_full_disk_shows_on_both_screens_and_corrupts_nothing(tmp_path, page):
    with Service(tmp_path) as service:
        assert service.started()
        for line in DEAL:
            service.send(line).raise_for_status()
        log = journal_path(tmp_path).with_name("journal.sqlite-wal")
        allow_files_of(service, log.stat().st_size + 6000)  # The next commit is torn part of the way.
        assert service.send("stand", id="refused").status_code == 507
        assert service.client.get("/api/tables/1/view").json()["prompt"]["code"] == "decide"
        for screen in ("/table/1", "/pit"):
            page.goto(service.url + screen)
            expect(page.get_by_text(Translator("", "en")("disk.full")).first).to_be_visible(timeout=30_000)

        allow_files_of(service, resource.RLIM_INFINITY)
        service.send("stand", id="refused").raise_for_status()
        service.send("TC").raise_for_status()
        expect(page.get_by_text(Translator("", "en")("disk.full"))).to_have_count(0, timeout=30_000)
        assert [round["boxes"][0]["net"] for round in service.rounds()] == ["10.00"]
        allow_files_of(service, log.stat().st_size + 6000)  # And now it dies with the disk full.
        assert service.send("bet 2 10").status_code == 507
    assert verify_journal(journal_path(tmp_path)).fault is None
    with Journal(journal_path(tmp_path)) as journal:
        lines = [entry.text.split()[0] for entry in journal.entries() if entry.kind == "input"]
    assert lines[-6:] == ["bet", "TS", "9H", "KD", "stand", "TC"]


def test_no_page_or_log_holds_the_password_of_a_camera_or_the_database(tmp_path):
    with socket.socket() as nobody_home:
        nobody_home.bind(("127.0.0.1", 0))
        address = f"admin:hunter2@127.0.0.1:{nobody_home.getsockname()[1]}"
        config = tmp_path / "house.toml"
        config.write_text(
            f"database = 'postgresql://{address}/x'\n[[tables]]\nshoe_camera = 'rtsp://{address}/x'"
        )
        with Service(tmp_path, "--config", config) as service:
            assert service.started()
            eventually(
                lambda: (
                    "rtsp://" in (view := service.client.get("/api/tables/1/view").text) and "down" in view
                )
            )
            pages = ["/", "/table/1", "/pit", "/table/1/setup", "/account", "/metrics", "/api/tables/1/view"]
            shown = "".join(service.client.get(path).text for path in pages)
            service.process.terminate()
            service.finish()
    assert "rtsp://" in service.output
    assert "hunter2" not in shown + service.output
