"""The name under which a round is counted. A shared one is under all its dealers, and under none alone."""

from collections.abc import Iterable

from assistant.game import Report

AND = " + "


def joint_name(dealers: Iterable[str]) -> str:
    """The same whoever relieved whom. With a dealer who was never named, the round is nobody's."""
    names = sorted(set(dealers))
    return AND.join(names) if all(names) else ""


def counted_under(report: Report) -> str:
    first = report["dealer_name"] or ""
    return joint_name(report.get("shared_by", [first, report.get("settled_by", first)]))


def is_shared(name: str) -> bool:
    return AND in name
