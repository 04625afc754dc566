// A line of the incident log in words: an incident, a call, a table's event, or an acknowledgement's comment.

import { h } from "../lib/dom.js";
import { post } from "../lib/server.js";
import { knows, t } from "../lib/words.js";
import { askForText } from "./dialog.js";
import { actorName, minorMoney, wagerAmong, wagerName } from "./shared.js";
import { cctvTime } from "./times.js";

const INCIDENTS = ["mispay", "complaint", "note"];

export const mispaidBy = ({ due, paid, currency }) =>
  t(paid > due ? "incident.overpaid" : "incident.underpaid", { amount: minorMoney(Math.abs(paid - due), currency) });

export function limitsChange({ bet, before, after, currency }) {
  const limit = (amount) => (amount === null ? t("limit_change.unset") : minorMoney(amount, currency));
  const range = (limits) => (limits.every((amount) => amount === null) ? limit(null) : limits.map(limit).join(" – "));
  return h("p.detail", bet && h("span", wagerName(bet), " ·"), h("span", range(before), " →"), h("b", range(after)));
}

export const limitsAuthor = ({ actor, supervised }) =>
  [actorName(actor) || t("nobody_named"), !supervised && t("limit_change.unsupervised")].filter(Boolean).join(" · ");

/** `changed` is called once the item has been struck out. */
export function logItem(item, changed) {
  const { kind, state, struck, round, round_id: roundId } = item;
  const named = round && t("round", { round });
  return h(
    "li",
    { "data-id": item.id, "data-kind": kind, class: struck && "struck" },
    h("time", cctvTime(item.time)),
    h(
      "div.told",
      h("p", h("b", heading(item)), named && [" · ", roundId ? h("a", { href: `/pit/rounds/${roundId}` }, named) : named]),
      DETAILS[kind]?.(item),
      item.text && h("p", h("q", item.text)),
      h("p.muted", kind === "limits" ? limitsAuthor(item) : INCIDENTS.includes(kind) && item.actor ? t("incident.recorded_by", { name: actorName(item.actor) }) : actorName(item.actor)),
    ),
    h(
      "div.outcome",
      state && state !== "done" && h("span.badge", { class: state === "refused" ? "bad" : "warn" }, t(`log.${state}`)),
      struck && h("p.warn", signed("log.struck", struck), " · ", h("q", struck.reason)),
      INCIDENTS.includes(kind) && state === "done" && !struck && h("button.button.quiet.changes", { onclick: () => strike(item).then(changed) }, t("log.strike")),
    ),
  );
}

function heading({ kind, reason, check, alert }) {
  if (kind === "call") return `${t("floor_call.title")} · ${t(`floor_call.reason.${reason}`)}`;
  if (kind === "opened") return t(`floor.opened_on.${check}`);
  if (kind === "acknowledgement") return [t("log.acknowledged"), knows(`alert.${alert}`) && t(`alert.${alert}`)].filter(Boolean).join(" · ");
  return t(kind === "limits" ? "alert.limits" : `incident.kind.${kind}`);
}

const DETAILS = {
  limits: limitsChange,
  call: ({ coming, done }) => h("p", [coming && signed("log.coming", coming), done ? signed("log.done", done) : t("log.still_open")].filter(Boolean).join(" · ")),
  mispay(item) {
    const way = (gain) => (gain > 0 ? "up" : gain < 0 ? "down" : "level");
    const told = (name) => t(`incident.${name}.told.${way(item[name])}`, { amount: minorMoney(Math.abs(item[name]), item.currency) });
    return [
      h("p", [t("box", item), item.wager && wagerAmong(item.wager), told("due"), told("paid")].filter(Boolean).join(" · ")),
      h("p", h("b", mispaidBy(item)), ` · ${t(`incident.end.${item.end}`)}`, item.dealer && ` · ${t("incident.dealer", { name: item.dealer })}`),
      !item.round_id && !item.struck && h("p.warn", t("incident.no_such_round")),
      item.box_played === false && !item.struck && h("p.warn", t("incident.sat_out")),
    ];
  },
};

const signed = (key, { time, actor }) => t(key, { time: cctvTime(time) }) + (actor && ` (${actorName(actor)})`);

const strike = ({ id }) =>
  askForText({
    title: t("log.strike_title"),
    label: t("ruling.reason"),
    action: t("log.strike"),
    send: (reason) => post(`/api/pit/incidents/${id}/strike`, { reason }),
  });
