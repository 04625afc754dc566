// One round, step by step, with its alerts and rulings.

import { balanceInWords, boxAndSum, waysToSettle } from "../lib/debts.js";
import { fill, h, pageData } from "../lib/dom.js";
import { uniqueId } from "../lib/server.js";
import { knows, list, t } from "../lib/words.js";
import { acknowledgeButtons, alertDetail, alertName, mispayButton } from "./alerts.js";
import { askForIncident } from "./incident_form.js";
import { logItem } from "./log_items.js";
import { askForRuling } from "./ruling.js";
import { actorName, gain, keepFresh, send, tableName, tone, wagerAmong } from "./shared.js";
import { author, describe, felt, photograph } from "./steps.js";

const part = (id) => document.getElementById(id);
const address = `/api/pit/rounds/${pageData.id}`;
let round = pageData;
let chosen = null; // Null follows the latest step.

const refresh = keepFresh(address, show, round);

const position = () => Math.min(chosen ?? Infinity, round.steps.length - 1);

function show(latest) {
  round = latest;
  fill(part("heading"), heading());
  fill(part("alerts"), round.requests.map(request), round.alerts.map(alert));
  fill(part("incidents"), round.incidents.map((item) => logItem({ ...item, round: null }, refresh)));
  fill(part("owed"), round.doubts.map(doubt), round.balances.map(owing), round.debts_closed.map(closed));
  fill(part("wagers"), Object.entries(round.due).map(wagerByWager));
  fill(part("photographs"), ["deal", "settlement", "difference"].map(wholeFelt));
  fill(part("spots"), round.spots.map(spot));
  fill(part("final-felt"), felt(round.steps.at(-1)?.felt, round.currency));
  fill(part("proof"), t("dispute.proof", round.proof));
  part("sheet").style.setProperty("--lines", round.steps.length + 4 * (round.alerts.length + round.incidents.length) + 2 * (part("owed").children.length + part("wagers").children.length));
  showStep();
}

function showStep() {
  const at = position();
  const step = round.steps[at];
  fill(part("felt"), felt(step?.felt, round.currency, step?.card));
  fill(part("steps"), round.steps.map((each, index) => line(each, index, at)));
  fill(part("moment"), step && [
    h("div", h("p.eyebrow", `${at + 1} / ${round.steps.length} · ${step.time}`), h("p.said", describe(step, round.currency)), h("p.muted", author(step))),
    step.picture && photograph(step, t("dispute.as_seen")),
  ]);
  Object.assign(part("position"), { max: round.steps.length - 1, value: at });
}

function go(index) {
  chosen = index >= round.steps.length - 1 ? null : Math.max(0, index);
  showStep();
  const steps = part("steps");
  steps.scrollTop = steps.children[position()].offsetTop - steps.clientHeight / 2;
}

function heading() {
  const rule = (kind, begin) => h("button.button.changes", { onclick: () => askForRuling(round, refresh, begin) }, t(`ruling.${kind}`));
  const neighbour = (id, label, sign) => id && h("a.button.quiet", { href: `/pit/rounds/${id}`, "aria-label": t(label) }, sign);
  return [
    h(
      "div",
      h("p.eyebrow", [tableName(round.table), round.shoe > 0 && t("shoe", round), round.croupier, round.shared && t("shared_round")].filter(Boolean).join(" · ")),
      h("h1", t("round", { round: round.number }), " ", h("span.badge", { class: round.status === "settled" ? "good" : "warn" }, t(`status.${round.status}`))),
      h("p.muted", `${round.began} · ${t("dispute.cctv")}`),
    ),
    h(
      "div.row.no-print",
      neighbour(round.previous, "dispute.previous", "←"),
      neighbour(round.next, "dispute.next", "→"),
      round.status !== "void" && rule("amend"),
      ["incomplete", "playing"].includes(round.status) && rule("complete", (draft) => draft.complete()),
      round.status !== "void" && rule("void", (draft) => draft.void()),
      h("button.button.changes", { onclick: recordIncident }, t("incident.title")),
      h("button.button.quiet.changes", { onclick: keep, "aria-pressed": String(round.kept) }, round.kept && "✓ ", t("dispute.keep")),
      h("button.button.quiet", { onclick: () => window.print() }, t("print")),
    ),
  ];
}

function alert(alert) {
  const mayStand = alert.kind === "illegal_action" && !alert.allowed && alert.position;
  const allow = (draft) => draft.give(`allow ${round.number} ${alert.position}`);
  const recorded = round.incidents.some(({ box, struck }) => box === alert.box && !struck);
  const seen = alert.acknowledged ? t("dispute.acknowledged", alert.acknowledged) : t(alert.unruled ? "owed.nothing" : "dispute.ruled");
  return h(
    "div.alert",
    { "data-id": alert.id, class: !alert.open && "closed" },
    h("div.what", h("b", alertName(alert)), h("span.muted", [alert.time, actorName(alert.by)].filter(Boolean).join(" · "))),
    alertDetail(alert),
    alert.pictures && pair(alert.pictures, ["dispute.before", "dispute.after"]),
    h(
      "div.row",
      !alert.open && alert.kind !== "doubt" && h("span.muted", `✓ ${seen}`, alert.comment && [" · ", h("q", alert.comment)]),
      mayStand && h("button.button.changes", { onclick: () => askForRuling(round, refresh, allow) }, t("ruling.allow")),
      !alert.ended && !recorded && mispayButton(alert, () => round, refresh),
      alert.open && acknowledgeButtons(alert, refresh, "primary"),
    ),
  );
}

/** The kinds that have no words only say again that the round is void or unfinished. */
const doubt = ({ kind, boxes }) =>
  knows(`ruling.doubt.${kind}`) &&
  h("p.doubt", h("b.warn", t("ruling.in_doubt", { count: boxes.length, boxes: list(boxes) })), " ", t(`ruling.doubt.${kind}`));

/** The felt gives only a box's sum, which does not explain itself where there are several wagers. */
function wagerByWager([box, wagers]) {
  const line = (wager) => h("li", wagerAmong(wager, wagers), h("b", { class: tone(wager.multiple) }, gain(wager, round.currency)));
  return wagers.length > 1 && h("div", h("p.eyebrow", t("box_wager.each", { box })), h("ul", wagers.map(line)));
}

function owing(balance) {
  // The second tap of a double tap would land on whatever button has taken this one's place.
  const settle = ({ label, line, quiet }) =>
    h("button.button.changes", { class: quiet && "quiet", onclick: (event) => event.detail > 1 || record(line) }, label);
  const inDoubt = round.doubts.some(({ kind, boxes }) => knows(`ruling.doubt.${kind}`) && boxes.includes(balance.box));
  return h(
    "div.ruling-debt",
    { "data-id": balance.box },
    h("p.balance", balanceInWords(balance, round.currency, inDoubt)),
    waysToSettle(round.number, balance, round.currency).map(settle),
  );
}

const closed = (debt) => h("p.muted.settled-debt", `✓ ${t(`ruling.closed.${debt.how}`)} · ${boxAndSum(debt, round.currency)}`);

const record = (line) => send(`${address}/rulings`, { id: uniqueId(), version: round.version, line }).then(refresh);

const request = ({ state, parts, actor }) =>
  h(
    "p.notice.request.no-print",
    { class: state === "pending" ? "warn" : "bad" },
    h("b", t(`request.${state}`)), " ", describe({ parts }, round.currency), actor && ` · ${actor}`,
  );

const line = (step, index, at) =>
  h(
    "li",
    { "data-kind": step.kind },
    h(
      "button",
      { onclick: () => go(index), "aria-current": index === at && "step" },
      h("time", step.time),
      h("span.said", describe(step, round.currency)),
      h("span.by", author(step)),
      step.kind !== "felt" && step.picture?.state === "here" && photograph(step, ""),
    ),
  );

/** The first of each is the evidence: by a later one, chips have moved. */
function wholeFelt(moment) {
  const step = round.steps.find(({ kind, line }) => kind === "felt" && line === moment);
  const caption = step && h("figcaption.muted", `${describe(step)} · ${step.time}`);
  return step && h("figure", photograph(step, describe(step)), caption);
}

const spot = ({ box, pictures }) => h("div", h("p.eyebrow", t("box", { box })), pair(pictures, ["dispute.at_first_card", "dispute.at_settlement"]));

function pair(steps, captions) {
  const figure = (step, index) =>
    step?.picture && h("figure", photograph(step, t(captions[index])), h("figcaption.muted", `${t(captions[index])} · ${step.time}`));
  return h("div.spot-pictures", steps.map(figure));
}

const keep = () => send(`${address}/keep`, { keep: !round.kept }).then(refresh);
const recordIncident = () => askForIncident({ tables: [{ ...round.table, currency: round.currency }], round }).then(refresh);

part("first").onclick = () => go(0);
part("back").onclick = () => go(position() - 1);
part("forward").onclick = () => go(position() + 1);
part("last").onclick = () => go(Infinity);
part("position").oninput = (event) => go(event.target.valueAsNumber);
document.addEventListener("keydown", ({ key, target }) => {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (move && !target.closest("input, dialog")) go(position() + move);
});
show(round);
