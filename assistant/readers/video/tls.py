"""Whether a camera's certificate is trusted. FFmpeg gives no cause when it is not, so Python asks first."""

import base64
import socket
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from assistant.readers.video.source import Source
from assistant.readers.video.watcher import NoPicture

_PORTS = {"rtsps": 322, "https": 443}


def tls_options(source: Source, certificate: Path | None, timeout: float) -> dict[str, str]:
    """For FFmpeg, which checks the certificate again. Raises `OSError` if the camera cannot be reached."""
    address = urlsplit(source.url)
    if address.scheme not in _PORTS:
        return {}
    host, port = address.hostname or "", address.port or _PORTS[address.scheme]
    context = _trusting(certificate)
    with socket.create_connection((host, port), timeout) as plain:
        try:
            with context.wrap_socket(plain, server_hostname=host) as secure:
                shown, fields = secure.getpeercert(binary_form=True) or b"", secure.getpeercert() or {}
        except ssl.SSLCertVerificationError as error:
            raise NoPicture("certificate", _distrust(source, certificate, error.verify_message)) from None
        except OSError:  # A server that expects plain text hangs up, answers in it, or waits for more.
            advice = f"check the port, or write {address.scheme[:-1]}://"
            raise NoPicture("certificate", f"{source} answers, but does not speak TLS; {advice}") from None
    trusted = certificate or ssl.get_default_verify_paths().cafile
    options = {"tls_verify": "1"} | ({"ca_file": str(trusted)} if trusted else {})
    # A camera's own certificate seldom names the address that the house gave it, and need not.
    if certificate and _holds(certificate, shown):
        options["verifyhost"] = next(iter(_names(fields)), host)
    return options


def refuse_if_port_speaks_tls(source: Source, timeout: float) -> None:
    """For a plain address whose server has answered with nonsense, or hung up."""
    address = urlsplit(source.url)
    try:
        if address.scheme in _PORTS or not (address.hostname and address.port):
            return
        ssl.get_server_certificate((address.hostname, address.port), timeout=timeout)
    except (OSError, ValueError):
        return
    raise NoPicture("certificate", f"{source} answers only in TLS; write {address.scheme}s://")


def _distrust(source: Source, certificate: Path | None, reason: str) -> str:
    advice = "to trust the camera's own, save it in a file and name that as the camera's `certificate`"
    if certificate:
        advice = f"is {certificate} this camera's, and in date?"
    return f"{source} has a certificate that is not trusted ({reason}); {advice}"


def _trusting(certificate: Path | None) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=certificate)
    except OSError as error:
        cause = "it is no certificate in PEM form" if isinstance(error, ssl.SSLError) else error.strerror
        raise NoPicture("certificate", f"{certificate}: {str(cause).lower()}") from None
    if certificate:
        context.check_hostname = False
        context.verify_flags = ssl.VERIFY_X509_PARTIAL_CHAIN
    return context


def _names(fields: dict[str, Any]) -> list[str]:
    others = [name for kind, name in fields.get("subjectAltName", ()) if kind in ("DNS", "IP Address")]
    return others + [name for part in fields["subject"] for kind, name in part if kind == "commonName"]


def _holds(pem_file: Path, certificate: bytes) -> bool:
    return base64.b64encode(certificate) in b"".join(pem_file.read_bytes().split())
