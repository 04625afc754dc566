"""Keeps the passwords of cameras and databases out of pages and logs."""

import logging
import re

# Up to the last "@", since people paste passwords that hold "@" and "/" without escaping them.
_CREDENTIALS = re.compile(r"(://[^\s:/]{0,200}:)\S{1,400}@")
_PARAMETER = re.compile(r"((?:password|passwd|pass|pwd|pw|token|secret|key|auth)=)[^\s&;'\"]+", re.IGNORECASE)


def without_passwords(text: str) -> str:
    return _PARAMETER.sub(r"\1***", _CREDENTIALS.sub(r"\1***@", text))


class RedactingFormatter(logging.Formatter):
    """Covers tracebacks and other libraries' messages too."""

    def format(self, record: logging.LogRecord) -> str:
        return without_passwords(super().format(record))
