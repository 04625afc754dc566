// The floor: a tile for each table, those that need a supervisor first.

import { fill, h, pageData } from "../lib/dom.js";
import { follow } from "../lib/server.js";
import { number, t } from "../lib/words.js";
import { callsOf, isWaiting } from "./calls.js";
import { ringFor } from "./chime.js";
import { byUrgency, keepInOrder } from "./order.js";
import { cardsResult, confirmedShare, minorMoney } from "./shared.js";
import { tileParts, urgency } from "./tile.js";
import { updateElapsed } from "./times.js";

const ROW_PIXELS = 8; // As in floor.css.

const tables = new Map();
const elements = new Map();
const outOfSight = new WeakSet();
const board = document.getElementById("tiles");
const arrange = keepInOrder(board, () => [...tables.values()].sort(byUrgency).map((table) => elements.get(table.key)));

const heights = new ResizeObserver((resized) => {
  for (const { target, borderBoxSize } of resized) {
    target.style.setProperty("--rows", Math.ceil(borderBoxSize[0].blockSize / ROW_PIXELS) + 2);
  }
});

// On a large floor most tiles are scrolled away. They catch up as they come near, and at once for an alert.
const sight = new IntersectionObserver(
  (crossed) => {
    for (const { target, isIntersecting } of crossed) {
      if (!isIntersecting) outOfSight.add(target);
      else if (outOfSight.delete(target) && tables.has(target.dataset.key)) draw(tables.get(target.dataset.key));
    }
  },
  { rootMargin: "300px" },
);

const attention = (table) => JSON.stringify([table.urgency.name, table.alerts, table.open, table.notices, table.calls, table.requests]);

function draw(table) {
  const element = elements.get(table.key);
  element.className = `tile ${table.urgency.name}`;
  fill(element, tileParts(table));
}

function take({ whole, tiles, gone, trouble, damaged }) {
  const kept = new Set(tiles.map((tile) => tile.key));
  for (const key of whole ? [...tables.keys()].filter((key) => !kept.has(key)) : gone) {
    tables.delete(key);
    elements.get(key)?.remove();
    elements.delete(key);
  }
  for (const table of tiles) {
    if (!elements.has(table.key)) {
      elements.set(table.key, h("article", { "data-table": table.id, "data-key": table.key }));
      sight.observe(elements.get(table.key));
      heights.observe(elements.get(table.key));
    }
    const before = tables.get(table.key);
    tables.set(table.key, Object.assign(table, { urgency: urgency(table, before?.urgency) }));
    if (!outOfSight.has(elements.get(table.key)) || attention(table) !== attention(before)) draw(table);
  }
  arrange();
  ringFor([...tables.values()].flatMap((table) => callsOf(table).filter(isWaiting).map(({ since }) => `${table.key} ${since}`)));
  summarise(trouble, damaged);
}

function summarise(trouble, damaged) {
  const all = [...tables.values()];
  const alerts = sum(all, (table) => table.open + table.notices.length);
  const calls = sum(all, (table) => callsOf(table).filter(isWaiting).length);
  const playing = all.filter((table) => table.state === "open" && !table.stale).length;
  const doubted = sum(all, (table) => table.today?.in_doubt ?? 0);
  const currencies = [...new Set(all.filter((table) => table.today).map((table) => table.currency))];
  fill(
    document.getElementById("summary"),
    figure(t("floor.open_alerts"), h("span", { class: alerts ? "bad" : "good" }, number(alerts))),
    figure(t("floor.tables_open"), `${playing} / ${all.length}`),
    figure(t("floor.rounds_today"), number(sum(all, (table) => table.today?.rounds ?? 0)), doubted > 0 && t("rounds_in_doubt", { count: doubted })),
    currencies.map((currency) => takings(all.filter((table) => table.today && table.currency === currency))),
  );
  document.getElementById("empty").hidden = all.length > 0 || Boolean(trouble);
  const banner = document.getElementById("trouble");
  banner.hidden = !trouble;
  const [what, outlook] = damaged ? ["trouble.damaged", "trouble.rebuild"] : ["trouble.database", "trouble.tables_play_on"];
  fill(banner, h("b", t(what)), ". ", t(outlook), " ", h("small.muted", trouble));
  document.title = document.title.replace(/^(\(\d+\) )?/, alerts + calls ? `(${alerts + calls}) ` : "");
}

function takings(some) {
  const { currency } = some[0];
  const names = ["staked", "house", "confirmed", "boxes", "unknown_stakes"];
  const totals = Object.fromEntries(names.map((name) => [name, sum(some, ({ today }) => today[name])]));
  const result = cardsResult({ ...totals, exact: some.every(({ today }) => today.exact) }, currency);
  return figure(t("column.staked"), minorMoney(totals.staked, currency), [confirmedShare(totals), result].filter(Boolean).join(" · "));
}

const figure = (name, value, note) => h("div", h("dt", name), h("dd", value), note && h("dd", note));
const sum = (items, part) => items.reduce((total, item) => total + part(item), 0);

setInterval(updateElapsed, 1000);
take(pageData.floor);
follow("/api/pit/stream", { floor: take });
