"""Where the service listens, and whether an address is this machine's own."""

import logging
import ssl
from ipaddress import IPv6Address, ip_address
from pathlib import Path
from typing import TypedDict

from assistant.config import Config
from assistant.errors import BadInput
from assistant.store.accounts.accounts import Accounts

log = logging.getLogger(__name__)


class UvicornOptions(TypedDict):
    host: str
    port: int
    ssl_certfile: Path | None
    ssl_keyfile: Path | None
    proxy_headers: bool


def is_loopback(host: str | None) -> bool:
    try:
        address = ip_address(host or "")
    except ValueError:
        return host == "localhost"
    mapped = address.ipv4_mapped if isinstance(address, IPv6Address) else None
    return (mapped or address).is_loopback


def listening(config: Config, accounts: Accounts) -> UvicornOptions:
    """The arguments that tell uvicorn where and how to listen."""
    check_tls(config)
    host = config.host
    if not is_loopback(host) and not accounts.exist():
        log.warning("No account exists, so only this machine is served, not %s. Add one, then restart.", host)
        host = "127.0.0.1"
    return {
        "host": host,
        "port": config.port,
        "ssl_certfile": config.tls_certificate,
        "ssl_keyfile": config.tls_key,
        "proxy_headers": False,  # Or a header could pose as another address, and dodge the limits.
    }


def check_tls(config: Config) -> None:
    if config.tls_certificate is None:
        return
    try:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(config.tls_certificate, config.tls_key, password="")
    except OSError as error:
        unfit = "not a PEM certificate with its own unencrypted key"
        cause = unfit if isinstance(error, ssl.SSLError) else str(error.strerror).lower()
        raise BadInput(f"{config.tls_certificate}, {config.tls_key}: {cause}") from None
