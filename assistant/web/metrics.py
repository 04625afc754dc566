"""Prometheus metrics: the health of each table, and nothing about cards, money or people."""

import shutil
from collections.abc import Iterator

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from assistant.house import House
from assistant.web.auth.access import AsSupervisor
from assistant.web.deps import TheHouse

router = APIRouter()


class _Tables(Collector):
    def __init__(self, house: House) -> None:
        self._house = house

    def collect(self) -> Iterator[Metric]:
        entries = CounterMetricFamily("dealer_journal_entries", "Entries in the journal.", labels=["table"])
        rounds = _gauge("round", "The number of the round in play.")
        alerts = _gauge("alerts", "Alerts on the round in play.")
        questions = _gauge("questions", "Questions that wait for the croupier.")
        readers = _gauge("reader_state", "1 for the state that a reader is in.", "reader", "state")
        disk = _gauge("disk_state", "1 for the state that the journal's disk is in.", "state")
        for table_id, table in self._house.tables.items():
            view = table.view
            entries.add_metric([table_id], view["seq"])
            rounds.add_metric([table_id], view["round"] or 0)
            alerts.add_metric([table_id], len(view["alerts"]))
            questions.add_metric([table_id], len(view["questions"]))
            for name, health in view["readers"].items():
                readers.add_metric([table_id, name, health["state"]], 1)
            for state in ("ok", "low", "full"):
                disk.add_metric([table_id, state], view["disk"] == state)
        yield from (entries, rounds, alerts, questions, readers, disk)
        free = shutil.disk_usage(self._house.config.data).free
        yield GaugeMetricFamily("dealer_disk_free_bytes", "Room left for the data folder.", free)


def _gauge(name: str, meaning: str, *labels: str) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"dealer_{name}", meaning, labels=["table", *labels])


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
def metrics(_: AsSupervisor, house: TheHouse) -> Response:
    """Each table's health, and the process's memory and CPU time, in Prometheus's text format."""
    registry = CollectorRegistry()
    registry.register(_Tables(house))
    ProcessCollector(registry=registry)
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)
