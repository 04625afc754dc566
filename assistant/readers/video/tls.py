"""Whether a camera's certificate is trusted. FFmpeg gives no cause when it is not, so Python asks first."""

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
    try:
        with (
            socket.create_connection((host, port), timeout) as plain,
            context.wrap_socket(plain, server_hostname=host) as secure,
        ):
            shown, fields = secure.getpeercert(binary_form=True) or b"", secure.getpeercert() or {}
    except ssl.SSLCertVerificationError as error:
        advice = (
            f"is {certificate} this camera's, and in date?"
            if certificate
            else "to trust the camera's own, save it in a file and name that as the camera's `certificate`"
        )
        cause = f"{source} has a certificate that is not trusted ({error.verify_message}); {advice}"
        raise NoPicture("certificate", cause) from None
    except ssl.SSLError as error:
        advice = f"check the port, or write {address.scheme[:-1]}://"
        raise NoPicture("certificate", f"{source} does not speak TLS ({error.reason}); {advice}") from None
    trusted = certificate or ssl.get_default_verify_paths().cafile
    options = {"tls_verify": "1"} | ({"ca_file": str(trusted)} if trusted else {})
    # A camera's own certificate seldom names the address that the house gave it, and need not.
    if certificate and _squeezed(ssl.DER_cert_to_PEM_cert(shown).encode()) in _squeezed(
        certificate.read_bytes()
    ):
        options["verifyhost"] = next(iter(_names(fields)), host)
    return options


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


def _squeezed(pem: bytes) -> bytes:
    return b"".join(pem.split())
