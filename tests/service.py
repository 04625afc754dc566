"""The product as its own process, for what only a process can show: signals, limits and exit statuses."""

import re
import subprocess
import sys
from contextlib import contextmanager
from uuid import uuid4

import httpx

COMMAND = [sys.executable, "-m", "assistant"]


def run(*arguments):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300)


@contextmanager
def running(*arguments):
    """Gives the process of `serve` or `demo`, and the address that it prints."""
    with subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"https?://[^/\s]+", process.stdout.readline())[0]
        finally:
            process.terminate()
            process.wait(60)


class Service:
    """`serve` on a free port. It is killed at the end of the block, if it still runs."""

    def __init__(self, data, *options):
        self.process = self.launch(["serve", "--data", str(data), "--port", "0", *map(str, options)])
        self.client = httpx.Client(timeout=60, trust_env=False, verify=False)
        self.url = None
        self.output = ""

    def launch(self, arguments):
        command = [*COMMAND, *arguments]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()
        self.process.kill()
        self.finish()

    def started(self):
        """Waits until it serves, or ends."""
        for line in self.process.stdout:
            self.output += line
            if line.startswith("Serving at "):
                self.url = self.client.base_url = line.split()[-1]
                return True
        return False

    def send(self, line, id=None, table="1"):
        return self.client.post(f"/api/tables/{table}/commands", json={"id": id or uuid4().hex, "line": line})

    def rounds(self):
        return self.client.get("/api/tables/1/rounds?limit=1000").json()["rounds"]

    def finish(self):
        """Waits for the end, and gives the exit status."""
        if not self.process.stdout.closed:
            with self.process.stdout:
                self.output += self.process.stdout.read()
        return self.process.wait(60)
