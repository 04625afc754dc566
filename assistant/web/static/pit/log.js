// A gaming day's incident log, table by table.

import { fill, h, pageData } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { askForIncident } from "./incident_form.js";
import { logItem } from "./log_items.js";
import { keepFresh, tableName } from "./shared.js";

const { tables, query } = pageData;
const refresh = keepFresh(`/api/pit/log?${new URLSearchParams(query)}`, show);

function show({ log }) {
  fill(document.getElementById("log"), log.length ? log.map(section) : h("p.panel.muted", t("log.empty")));
}

const section = ({ table: id, items }) =>
  h(
    "section",
    { "data-id": id },
    h("h2", tableName(tables.find((table) => table.id === id) ?? { id })),
    h("ol.panel.log", items.map((item) => logItem(item, refresh))),
  );

function record() {
  const chosen = tables.filter((table) => table.id === query.table);
  askForIncident({ tables: chosen.length ? chosen : tables }).then(refresh);
}

document.getElementById("record")?.addEventListener("click", record);
document.getElementById("print").onclick = () => window.print();
show(pageData);
