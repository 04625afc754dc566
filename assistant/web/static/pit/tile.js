// One table on the floor.

import { h, pageData, toast } from "../lib/dom.js";
import { post } from "../lib/server.js";
import { knows, language, number, t } from "../lib/words.js";
import { acknowledge, acknowledgeAll, alertDetail, alertName, closingButtons } from "./alerts.js";
import { confirmedShare, face, minorMoney, tableName, tone } from "./shared.js";

const BOXES = [1, 2, 3, 4, 5, 6, 7];
const SLOW = 0.8; // Of the usual pace for that many boxes.

const clock = new Intl.DateTimeFormat(language, { timeStyle: "medium", hourCycle: "h23", timeZone: pageData.zone });
const time = (moment) => clock.format((moment + pageData.cctv_offset) * 1000);

export function urgency(table) {
  const inUse = table.state !== "closed";
  const readers = Object.values(table.readers);
  if (table.open || table.disk === "full" || table.problem || table.twinned || table.journal_lost) return { rank: 0, name: "alarmed" };
  if (inUse && table.stale) return { rank: 1, name: "troubled" };
  const ailing = table.disk !== "ok" || table.faulty_decks || readers.some(({ state }) => state !== "ok");
  if ((inUse && ailing) || table.pending) return { rank: 2, name: "troubled" };
  return table.state === "open" ? { rank: 3, name: "calm" } : { rank: 4, name: "resting" };
}

export function tileParts(table) {
  return [
    h(
      "header",
      h("h2", h("a", { href: `/pit/rounds?table=${table.id}` }, tableName(table))),
      table.shadow && h("span.badge.muted", t("floor.shadow")),
      table.stale
        ? h("span.badge.warn", t("floor.stale"))
        : table.state !== "open" && h("span.badge.muted", t(`state.${table.state}`)),
      h("span.croupier", table.croupier),
    ),
    h("div.troubles", troubles(table)),
    h("ul.alerts", table.alerts.map((each) => alert(each, table)), moreAlerts(table)),
    felt(table),
    takings(table),
    h("footer", Object.entries(table.readers).map(reader), Object.keys(table.readers).length ? null : t("floor.keypad")),
  ];
}

function troubles(table) {
  const notice = (level, text) => h("p.notice", { class: level }, text);
  return [
    table.problem && notice("bad", `${t("floor.broken")}: ${table.problem}`),
    table.journal_lost && lostJournal(table),
    table.twinned && notice("bad", t("floor.twinned")),
    table.disk !== "ok" && notice(table.disk === "full" ? "bad" : "warn", t(`disk.${table.disk}`)),
    table.seen && notice("warn", t("floor.last_heard", { time: time(table.seen) })),
    table.faulty_decks > 0 && notice("warn", t("floor.faulty_decks", { count: table.faulty_decks })),
    table.pending > 0 && notice("warn", t("floor.pending", { count: table.pending })),
  ];
}

function lostJournal({ key }) {
  const accept = () => post("/api/pit/acknowledgements/new-record", { journal: key }).catch(({ message }) => toast(message));
  return h(
    "div.notice.bad.stack",
    h("b", t("journal.lost")),
    h("span", t("floor.journal_remedy")),
    h("button.button", { onclick: () => confirm(t("floor.new_record_sure")) && accept() }, t("floor.new_record")),
  );
}

function alert(alert, table) {
  // The second tap of a double tap would land on the next alert, which has moved up.
  const onclick = (event) => event.detail > 1 || acknowledge([alert.id]);
  return h(
    "li.alert",
    { "data-id": alert.id },
    h("div.what", h("b", alertName(alert)), h("span.muted", `${t("round", { round: alert.number })} · ${time(alert.raised)}`)),
    alertDetail(alert, (debt) => closingButtons(alert, debt, table.pending > 0)),
    h(
      "div.row",
      h("a.button.primary", { href: `/pit/rounds/${alert.round_id}` }, t("floor.review")),
      h("button.button", { onclick }, t("acknowledge")),
    ),
  );
}

function moreAlerts({ id, open, alerts }) {
  const count = open - alerts.length;
  const link = h("a.button.quiet", { href: `/pit/rounds?alert=open&table=${id}` }, t("floor.more", { count }));
  const onclick = () => confirm(t("floor.all_sure", { count: open })) && acknowledgeAll(id, alerts[0].raised);
  return count > 0 && h("li.row", link, h("button.button.quiet", { onclick }, t("floor.all")));
}

function felt(table) {
  const boxes = new Map(table.boxes.map((box) => [box.box, box]));
  const round = table.round && `${t("round", table)} · `;
  return h(
    "div.tile-felt",
    { class: table.stale && "stale" },
    h("p.phase", round, t(`phase.${table.phase}`), h("span", t("shoe", table))),
    h("div.bank", h("span.cards", table.dealer.cards.map(face)), table.dealer.cards.length > 0 && h("b", table.dealer.total ?? "?")),
    h("ol.spots", BOXES.map((box) => spot(box, boxes.get(box), table.currency))),
  );
}

function spot(place, box, currency) {
  if (!box) return h("li.vacant", h("b", place));
  const totals = box.totals.filter((total) => total !== null);
  return h(
    "li",
    { class: [box.turn && "turn", totals.length > 1 && "split", totals.length && Math.min(...totals) > 21 && "bust"] },
    h("span.visually-hidden", t("box", box)),
    h("b", totals.join(" ")),
    h("span.stake", box.stake === null ? "?" : minorMoney(box.stake, currency)),
  );
}

function takings({ today, currency }) {
  const { rounds = 0, staked = 0, house = 0, pace = null, usual_pace: usual } = today ?? {};
  const figure = (name, value, note) => h("div", h("dt", name), h("dd", value), h("dd", note));
  const slow = pace !== null && pace < SLOW * usual;
  return h(
    "dl.takings",
    figure(t("column.staked"), minorMoney(staked, currency), today && confirmedShare(today)),
    figure(t("floor.house"), h("span", { class: tone(house) }, minorMoney(house, currency, { signed: true })), t("rounds", { count: rounds })),
    figure(t("floor.pace"), h("span", { class: slow && "warn" }, slow && "▾ ", pace === null ? "–" : number(pace)), pace !== null && t("usual", { pace: usual })),
  );
}

function reader([name, { state, problem, detail }]) {
  const label = knows(`reader.${name}`) ? t(`reader.${name}`) : name;
  if (state === "ok") return h("span", h("span.good", "✓ "), label);
  const cause = knows(`problem.${problem}`) ? t(`problem.${problem}`) : detail;
  return h("span", { class: state === "warning" ? "warn" : "bad", title: detail }, `✕ ${label} · ${cause}`);
}
