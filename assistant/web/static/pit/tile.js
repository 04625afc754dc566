// One table on the floor.

import { h } from "../lib/dom.js";
import { get } from "../lib/server.js";
import { knows, number, t } from "../lib/words.js";
import { acknowledgeAll, acknowledgeButtons, alertDetail, alertName, closingButtons, mispayButton } from "./alerts.js";
import { callParts, callsOf, isWaiting } from "./calls.js";
import { askForIncident } from "./incident_form.js";
import { limitsAuthor, limitsChange } from "./log_items.js";
import { BOXES, cardsResult, confirmedShare, face, minorMoney, send, tableName } from "./shared.js";
import { cctvTime, elapsed } from "./times.js";

const SLOW = 0.8; // Of the usual pace for that many boxes.
const NOTICES_SHOWN = 3;

const pending = (table, ...kinds) => table.requests.filter(({ kind }) => kinds.includes(kind)).length;
const openedOnBadDecks = ({ opened_on }) => ["failed", "unfinished", "none"].includes(opened_on);
const newestAlert = ({ alerts, notices }) => Math.max(0, alerts[0]?.raised ?? 0, notices[0]?.time ?? 0);

/**
 * Tables go by `rank`, and then by `within`: the longest call first, and the newest alert. Given its urgency
 * `before`, a red table keeps its place while its alerts are acknowledged one by one.
 */
export function urgency(table, before) {
  const calls = callsOf(table).filter(({ done }) => !done);
  const waiting = calls.filter(isWaiting);
  if (calls.length) return { rank: waiting.length ? 0 : 1, name: "calling", within: Date.parse((waiting[0] ?? calls[0]).since) };
  if (table.open || table.notices.length || table.disk === "full" || table.problem || table.twinned || table.journal_lost) {
    return { rank: 2, name: "alarmed", within: Math.min(-newestAlert(table), before?.name === "alarmed" ? before.within : 0) };
  }
  const inUse = table.state !== "closed";
  if (inUse && table.stale) return { rank: 3, name: "troubled", within: 0 };
  const readerAils = Object.values(table.readers).some(({ state }) => state !== "ok");
  const ailing = table.disk !== "ok" || table.faulty_decks || readerAils || table.bank?.low || openedOnBadDecks(table);
  if ((inUse && ailing) || table.requests.length) return { rank: 4, name: "troubled", within: 0 };
  return table.state === "open" ? { rank: 5, name: "calm", within: 0 } : { rank: 6, name: "resting", within: 0 };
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
      table.croupier && table.dealer_since && table.state !== "closed" && h("span.on-duty", { title: t("floor.at_table") }, elapsed(table.dealer_since, "minutes")),
    ),
    h("ul.alerts", callsOf(table).map((call) => callParts(call, table))),
    h("div.troubles", troubles(table)),
    h("ul.alerts", table.alerts.map((each) => alert(each, table)), table.notices.slice(0, NOTICES_SHOWN).map(limitsNotice), moreAlerts(table)),
    felt(table),
    takings(table),
    h(
      "footer",
      h("div.readers", Object.entries(table.readers).map(reader), Object.keys(table.readers).length ? null : t("floor.keypad")),
      table.local && h("a.button.quiet.changes", { href: `/table/${table.id}/bank` }, t("floor.bank")),
      h("button.button.quiet.changes", { onclick: () => askForIncident({ tables: [table] }) }, t("incident.title")),
    ),
  ];
}

function troubles(table) {
  const notice = (level, text) => h("p.notice", { class: level }, text);
  const [rulings, entries] = [pending(table, "ruling"), pending(table, "incident", "strike")];
  return [
    table.problem && notice("bad", [t("floor.broken"), " ", h("small.muted", { lang: "en" }, table.problem)]),
    table.journal_lost && lostJournal(table),
    table.twinned && notice("bad", t("floor.twinned")),
    table.disk !== "ok" && notice(table.disk === "full" ? "bad" : "warn", t(`disk.${table.disk}`)),
    table.seen && notice("warn", t("floor.last_heard", { time: cctvTime(table.seen) })),
    table.faulty_decks > 0 && notice("warn", t("floor.faulty_decks", { count: table.faulty_decks })),
    openedOnBadDecks(table) && table.state !== "closed" && notice("warn", t(`floor.opened_on.${table.opened_on}`)),
    table.bank?.low && notice("warn", t("floor.low_float")),
    rulings > 0 && notice("warn", t("floor.pending", { count: rulings })),
    entries > 0 && notice("warn", t("floor.pending_entries", { count: entries })),
  ];
}

function lostJournal({ key }) {
  const accept = () => send("/api/pit/acknowledgements/new-record", { journal: key });
  return h(
    "div.notice.bad.stack",
    h("b", t("journal.lost")),
    h("span", t("floor.journal_remedy")),
    h("button.button.changes", { onclick: () => confirm(t("floor.new_record_sure")) && accept() }, t("floor.new_record")),
  );
}

const alert = (alert, table) =>
  h(
    "li.alert",
    { "data-id": alert.id },
    h("div.what", h("b", alertName(alert)), h("span.muted", `${t("round", { round: alert.number })} · ${cctvTime(alert.raised)}`)),
    alertDetail(alert, (debt) => closingButtons(alert, debt, pending(table, "ruling") > 0)),
    h(
      "div.row",
      h("a.button.primary", { href: `/pit/rounds/${alert.round_id}` }, t("floor.review")),
      acknowledgeButtons(alert),
      mispayButton(alert, () => get(`/api/pit/rounds/${alert.round_id}`)),
    ),
  );

const limitsNotice = (change) =>
  h(
    "li.alert",
    { "data-id": change.id },
    h("div.what", h("b", alertName(change)), h("span.muted", cctvTime(change.time))),
    limitsChange(change),
    h("p.detail.muted", limitsAuthor(change)),
    h("div.row", acknowledgeButtons(change)),
  );

function moreAlerts(table) {
  const { id, open, alerts, notices } = table;
  const more = (count, href) => count > 0 && h("a.button.quiet", { href }, t("floor.more", { count }));
  const links = [more(open - alerts.length, `/pit/rounds?alert=open&table=${id}`), more(notices.length - NOTICES_SHOWN, `/pit/log?table=${id}`)];
  const onclick = () => confirm(t("floor.all_sure", { count: open + notices.length })) && acknowledgeAll(id, newestAlert(table));
  return links.some(Boolean) && h("li.row", links, h("button.button.quiet.changes", { onclick }, t("floor.all")));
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

function takings({ today, currency, bank }) {
  const { rounds = 0, staked = 0, pace = null, usual_pace: usual } = today ?? {};
  const figure = (name, value, note) => h("div", h("dt", name), h("dd", value), h("dd", note));
  const slow = pace !== null && pace < SLOW * usual;
  return [
    h(
      "dl.takings",
      bank && figure(t("floor.float"), h("span", { class: bank.low && "warn" }, `≈ ${minorMoney(bank.estimate, bank.currency)}`), t("floor.opening", { amount: minorMoney(bank.opening, bank.currency) })),
      figure(t("column.staked"), minorMoney(staked, currency), today && confirmedShare(today)),
      figure(t("floor.pace"), h("span", { class: slow && "warn" }, slow && "▾ ", pace === null ? "–" : number(pace)), pace !== null && t("usual", { pace: usual })),
    ),
    h(
      "div.small-print",
      bank?.unknown_stakes > 0 && h("p", t("floor.float_lacks", { count: bank.unknown_stakes })),
      today && h("p", `${t("rounds", { count: rounds })} · ${cardsResult(today, currency)}`),
    ),
  ];
}

function reader([name, { state, problem, detail }]) {
  const label = knows(`reader.${name}`) ? t(`reader.${name}`) : name;
  if (state === "ok") return h("span", h("span.good", "✓ "), label);
  const cause = knows(`problem.${problem}`) ? t(`problem.${problem}`) : detail;
  return h("span", { class: state === "warning" ? "warn" : "bad", title: detail }, `✕ ${label} · ${cause}`);
}
