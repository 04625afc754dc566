import logging
from datetime import time

import pytest

from assistant.config import load_config
from assistant.errors import BadInput
from assistant.redaction import RedactingFormatter, without_passwords


def load(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "house.toml"
    path.write_bytes(text.encode(encoding))
    return load_config(path)


def test_paths_start_at_the_file(tmp_path):
    config = load(
        tmp_path, '[[tables]]\nid = 7\nrules = "club.toml"\nshoe_camera = "a.mp4"\ntable_camera = 0'
    )
    [table] = config.tables
    assert config.folder_of(table.id) == tmp_path / "data/tables/7"
    assert (table.rules, table.shoe_camera.source) == (str(tmp_path / "club.toml"), str(tmp_path / "a.mp4"))
    assert table.table_camera.source == "0"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_windows_reads_the_same(tmp_path, encoding):
    config = load(tmp_path, 'language = "FR"\r\n[[tables]]\r\nname = "Privé"\r\n', encoding)
    assert (config.language, config.tables[0].name) == ("fr", "Privé")


@pytest.mark.parametrize("written", ['"20:00"', '"20h00"', '"20h"', "20", "20:00:00"])
def test_a_time_of_day_is_taken_as_people_write_it(tmp_path, written):
    assert load(tmp_path, f"gaming_day_starts = {written}").gaming_day_starts == time(20)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("supervised_limits = true", "line 1: 'supervised_limits' belongs under the heading [controls]"),
        ("[controls]\nport = 1", "line 2: 'port' belongs at the top of the file, before [controls]"),
        ("port = 1\nlangauge = 'fr'", "line 2: unknown key 'langauge'; did you mean 'language'?"),
        (
            "[[tables]]\n[[tables]]\nid = 2\nshadwo = true",
            "line 4: unknown key 'shadwo'; did you mean 'shadow'?",
        ),
        ("[[tables]]\n[tables.shoe]\nprot = 'x'", "line 3: unknown key 'prot'; did you mean 'port'?"),
        (
            "[[tables]]\n[tables.shoe_camera]\nsource = 0\ndealy = 1",
            "line 4: unknown key 'dealy'; did you mean 'delay'?",
        ),
        (
            "[[tables]]\nshoe_camera = { source = 0, delay = 400 }",
            "line 2: tables.shoe_camera.delay: should be less",
        ),
        ("[[tables]]\nshoe_camera = { source = 'a.mp4', focus = 3 }", "are for a USB camera"),
        ("[[tables]]\nshoe_camera = { source = 0, certificate = 'a.pem' }", "is for an rtsps://"),
        ("[[tables]]\nshoe_camera = { source = 0, fps = 12 }", "is for a video file"),
        ("[[tables]]\nport = 9000", "line 2: 'port' belongs at the top of the file"),
        ("rules = 'italian'", "line 1: 'rules' belongs directly under a [[tables]] heading"),
        ("[reviews]\nquota = 5", "line 2: unknown key 'quota'; did you mean 'quota_gb'?"),
        ("[reviews]\nport = 9000", "line 2: 'port' belongs at the top of the file"),
        (
            "[[reviews.watched]]\nfolder = 'a'\nfps = 5\n[[reviews.watched]]\nfolder = 'b'\nfps = 0",
            "line 6: reviews.watched.fps: should be greater",
        ),
        ("\nport = 70000", "line 2: port: should be less than or equal to 65535"),
        ("time_zone = 'Europe/Pari'", "did you mean 'Europe/Paris'?"),
        ("gaming_day_starts = '20:10'", "quarter hour"),
        ("[[tables]]\nid = '../x'", "line 2: tables.id: use 1 to 32 letters"),
        ("[[tables]]\nid = 'a'\n[[tables]]\nid = 'A'", "2 tables have the id 'a'"),
        ("tls_key = 'key.pem'", "tls_certificate and tls_key go together"),
        ("cctv_offset = nan", "line 1: cctv_offset"),
        ("", "the file is empty"),
        ("port = ", "not valid TOML"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, complaint):
    with pytest.raises(BadInput, match=r"house\.toml") as refused:
        load(tmp_path, text)
    assert complaint in str(refused.value)


def test_passwords_stay_out_of_complaints_and_printouts(tmp_path):
    with pytest.raises(BadInput) as refused:
        load(tmp_path, "database = 'mysql://pit:hunter2@localhost/floor'")
    text = "database = 'postgresql://a:hunter2@localhost/b'\n[[tables]]\nshoe_camera = 'rtsp://a:hunter2@localhost'"
    assert "hunter2" not in f"{refused.value} {load(tmp_path, text)!r}"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("rtsp://admin:p@ss/w:rd@localhost/1 is down", "rtsp://admin:***@localhost/1 is down"),
        ("http://localhost/video?user=a&pwd=secret&x=1", "http://localhost/video?user=a&pwd=***&x=1"),
        ("host=localhost password=secret dbname=floor", "host=localhost password=*** dbname=floor"),
        ("Serving at http://127.0.0.1:8000/pit", "Serving at http://127.0.0.1:8000/pit"),
    ],
)
def test_redaction_takes_the_password_and_leaves_the_rest(text, shown):
    assert without_passwords(text) == shown


def test_a_logged_traceback_is_redacted_too():
    error = OSError("cannot reach rtsp://admin:hunter2@localhost")
    record = logging.LogRecord("x", logging.ERROR, "", 0, "failed", (), (OSError, error, None))
    assert RedactingFormatter().format(record).endswith("rtsp://admin:***@localhost")
