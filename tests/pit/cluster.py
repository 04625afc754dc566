"""A private PostgreSQL cluster on a free loopback port. PostgreSQL refuses to run as root."""

import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

MISSING = "needs PostgreSQL's server: apt-get install postgresql, and pip install '.[postgres]'"


def programs():
    """The folder of the newest server's programs, or None."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return initdb and Path(initdb).parent


def _unprivileged():
    if os.geteuid() != 0:
        return {}
    users = {user.pw_name: user for user in pwd.getpwall()}
    user = users.get("postgres") or users["nobody"]
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}


class Cluster:
    def __init__(self, folder, durable):
        self._folder = folder
        self._owner = _unprivileged()
        self._names = count(1)
        self.running = False
        if self._owner:
            os.chown(folder, self._owner["user"], self._owner["group"])
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        self._options = f"-p {self._port} -h 127.0.0.1 -k '' -c fsync={'on' if durable else 'off'}"
        self._run(
            "initdb", "-D", "data", "-U", "pit", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"
        )

    def start(self):
        if not self.running:
            self._run("pg_ctl", "start", "-w", "-t", "300", "-D", "data", "-l", "log", "-o", self._options)
            self.running = True

    def stop(self):
        """As a crash would: with no warning to those connected."""
        if self.running:
            self._run("pg_ctl", "stop", "-w", "-m", "immediate", "-D", "data")
            self.running = False

    def new_database(self):
        name = f"floor{next(self._names)}"
        self._ask("createdb", name)
        return f"postgresql://pit@127.0.0.1:{self._port}/{name}"

    def replace_with_an_empty_one(self, database):
        name = database.rpartition("/")[2]
        self._ask("dropdb", "--force", name)
        self._ask("createdb", name)

    def _ask(self, program, *arguments):
        self._run(program, "-h", "127.0.0.1", "-p", str(self._port), "-U", "pit", *arguments)

    def _run(self, program, *arguments):
        command = [programs() / program, *arguments]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, text=True, **self._owner)
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def private_cluster(durable=False):
    with tempfile.TemporaryDirectory(prefix="dealer-assistant-pg-") as folder:
        cluster = Cluster(Path(folder), durable)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
