from prometheus_client.parser import text_string_to_metric_families

from tests.web.staff import staffed_house  # noqa: F401


def test_prometheus_reads_each_tables_health_with_a_read_only_token(house):
    house.served.send("bet 1 10", "TS 9H KD", "stand", "TC", "bet 1 10", table="2")
    text = house.client(house.token("Zoé", read_only=True)).get("/metrics").text
    values = {
        (sample.name, *(sample.labels[key] for key in sorted(sample.labels))): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert (values["dealer_round", "1"], values["dealer_round", "2"]) == (0, 2)
    assert values["dealer_journal_entries_total", "2"] == house.served.house.tables["2"].view["seq"]
    assert values["dealer_disk_state", "full", "1"] == 0
    assert values["process_resident_memory_bytes",] > 0
