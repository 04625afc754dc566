"""Reading a live stream as a screen does."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect


def _events(message):
    return {name: value for name, value in json.loads(message).items() if name != "clock"}


@contextmanager
def opened(url, headers=None):
    """Gives the stream's messages without their clock, until the server closes it. A heartbeat is `{}`."""
    with connect(
        url.replace("http", "ws", 1), additional_headers=headers, proxy=None, open_timeout=60, max_size=None
    ) as socket:
        yield map(_events, socket)


def opened_by(client, path, **headers):
    """With the login of this HTTP client."""
    request = client.build_request("GET", path)
    login = {name: request.headers[name] for name in ("Authorization", "Cookie") if name in request.headers}
    return opened(str(request.url), login | headers)
