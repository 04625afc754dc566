"""The screens' words. Each message stands once in `translations/`, with its languages side by side."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale

LANGUAGES = {"en": "English", "fr": "Français", "it": "Italiano"}
FOLDER = Path(__file__).parent / "translations"


def read_catalog(path: Path) -> dict[str, dict[str, str]]:
    """Each dotted key of one file, with its text by language."""
    return dict(_entries(tomllib.loads(path.read_text(encoding="utf-8")), ""))


def _entries(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, dict[str, str]]]:
    for name, value in table.items():
        if all(isinstance(text, str) for text in value.values()):
            yield prefix + name, value
        else:
            yield from _entries(value, f"{prefix}{name}.")


@cache
def messages(catalog: str, language: str) -> dict[str, str]:
    """The common messages, then those of each space-separated catalog: `pit` is every `pit*.toml`."""
    paths = [path for name in ("common", *catalog.split()) for path in sorted(FOLDER.glob(f"{name}*.toml"))]
    return {key: texts[language] for path in paths for key, texts in read_catalog(path).items()}


class Translator:
    def __init__(self, catalog: str, language: str) -> None:
        self.language = language
        self.messages = messages(catalog, language)

    def __call__(self, key: str, /, **values: object) -> str:
        """Fills `{name}` from the values. With a `count`, `key.one` or `key.other` is used if it exists."""
        if key not in self.messages and isinstance(count := values.get("count"), int):
            key += ".one" if Locale(self.language).plural_form(count) == "one" else ".other"
        return self.messages[key].format_map(values)
