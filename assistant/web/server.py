"""Serving a house over HTTP."""

import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from fastapi import FastAPI

from assistant.config import Config
from assistant.errors import BadInput
from assistant.house import House
from assistant.web.auth.listening import listening
from assistant.web.pages import compile_templates


def _listen(config: Config) -> socket.socket:
    family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
    try:
        listener = socket.create_server((config.host, config.port), family=family, backlog=2048)
    except OSError as error:
        cause = os.strerror(error.errno).lower() if error.errno and error.errno > 0 else error
        raise BadInput(f"cannot listen on {config.host}, port {config.port}: {cause}") from None
    # Accepted sockets inherit this. Without it, an answer sent in two pieces waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def serving(app: FastAPI, house: House) -> Iterator[str]:
    """Serves in a thread for as long as the block lasts, and gives the address."""
    options = listening(house.config, house.accounts)
    config = house.config.model_copy(update={"host": options["host"]})
    listener = _listen(config)
    server = uvicorn.Server(
        uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            server_header=False,
            ws="wsproto",
            ws_per_message_deflate=False,  # The network is local, and the cameras need the processor.
            ws_max_size=1024,  # A page sends nothing.
            timeout_graceful_shutdown=5,
            **options,
        )
    )
    thread = threading.Thread(target=server.run, args=([listener],), name="web", daemon=True)
    address = _address(config, listener.getsockname()[1])
    thread.start()
    try:
        while not server.started:
            thread.join(0.01)
            if not thread.is_alive():
                raise RuntimeError("the web server did not start")
        threading.Thread(target=compile_templates, name="templates", daemon=True).start()
        yield address
    finally:
        server.should_exit = True
        thread.join()


def _address(config: Config, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(config.host, config.host)
    return f"{'https' if config.tls_certificate else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"
