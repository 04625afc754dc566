"""Finds a house's rules: a preset by name, or a TOML file that extends one."""

import re
from pathlib import Path

from assistant.errors import BadInput, did_you_mean, quoted
from assistant.game.rules import PRESETS, BadRule, Rules
from assistant.textfiles import parse_toml, read_text


def load_rules(name_or_path: str | Path) -> Rules:
    name, path = str(name_or_path), Path(name_or_path)
    if name.lower() in PRESETS:
        return PRESETS[name.lower()]
    if name == path.stem and (len(name) > 100 or not path.exists()):
        presets = ", ".join(PRESETS)
        raise BadInput(
            f"{quoted(name)} is neither a file nor a preset ({presets}){did_you_mean(name, PRESETS)}"
        )
    text = read_text(path)
    data = parse_toml(text, path)
    if not data:
        raise BadInput(f'{path}: the file holds no rules; start it with extends = "montmartre"')
    try:
        return Rules.from_dict({"name": path.stem.strip()[:60] or "house"} | data)
    except BadRule as error:
        raise error.within(path, _line_of(error.key, text)) from None


def _line_of(key: str, text: str) -> int | None:
    match = re.search(rf"""^[ \t]*\[?[ \t]*["']?{re.escape(key)}["']?[ \t]*[=.\]]""", text, re.MULTILINE)
    return text.count("\n", 0, match.start()) + 1 if match else None
