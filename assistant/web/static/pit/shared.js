// What the floor and the dispute page both show: amounts, results and alerts.

import { card } from "../lib/card.js";
import { h, toast } from "../lib/dom.js";
import { post } from "../lib/server.js";
import { knows, money, number, t } from "../lib/words.js";

export const tableName = ({ id, name }) => (name && name !== id ? name : t("table", { table: id }));

/** The game writes a hidden card as "??", and some ten-value as "X*". */
export const face = (text) => card(text === "??" ? null : text.replace("X", "T"));

export const minorMoney = (minor, currency, options) => money((minor / 100).toFixed(2), currency, options);

/** Rounded down: 100% says that every stake was confirmed. */
export const share = (part) => number(Math.floor(part * 100) / 100, { style: "percent" });

export const tone = (amount) => (amount > 0 ? "good" : amount < 0 && "bad");

/** A box's result in money or, with its stake unknown, in stakes. */
export function gain(box, currency) {
  if (box?.net != null) return money(box.net, currency, { signed: true });
  if (box?.multiple != null) return `${number(box.multiple, { signDisplay: "exceptZero" })} ×`;
  return "–";
}

export const alertName = ({ kind }) => (knows(`alert.${kind}`) ? t(`alert.${kind}`) : kind);

export function alertDetail(alert) {
  if (alert.before) return beforeAndAfter(alert);
  const parts = [alert.box && t("box", { box: alert.box }), alert.card && t("card_number", { card: alert.card })];
  if (!parts.some(Boolean) && !alert.line) return null;
  return h(
    "p.detail",
    parts.filter(Boolean).join(" · "),
    alert.face && face(alert.face),
    alert.line && h("code", alert.line),
  );
}

function beforeAndAfter({ before, after, boxes, currency }) {
  const line = (label, was, now, note) => h("li", h("span", label), h("span", was, " → ", h("b", now)), note);
  const dealerChanged = before.dealer && after.dealer && before.dealer !== after.dealer;
  return h(
    "ul.change",
    before.status !== after.status && line("", t(`status.${before.status}`), t(`status.${after.status}`)),
    dealerChanged && line(t("dealer"), before.dealer, after.dealer),
    boxes.map((box) =>
      before.status === "playing"
        ? h("li", h("span", t("box", box)), box.before.stake ? money(box.before.stake, currency) : "?")
        : line(t("box", box), gain(box.before, currency), gain(box.after, currency), owed(box, currency)),
    ),
  );
}

function owed({ owed }, currency) {
  if (!Number(owed)) return null;
  const amount = money(owed.replace("-", ""), currency);
  return h("em", t(Number(owed) > 0 ? "owed.to_box" : "owed.by_box", { amount }));
}

export async function acknowledge(ids) {
  await post("/api/pit/acknowledgements", { alerts: ids }).catch((refusal) => toast(refusal.message));
}
