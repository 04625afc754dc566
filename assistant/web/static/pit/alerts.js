// An alert in words, on the floor and on its round's page.

import { h, toast } from "../lib/dom.js";
import { post } from "../lib/server.js";
import { knows, money, t } from "../lib/words.js";
import { face, gain } from "./shared.js";
import { describe } from "./steps.js";

export const alertName = ({ kind }) => (knows(`alert.${kind}`) ? t(`alert.${kind}`) : kind);

export function alertDetail(alert) {
  if (alert.before) return beforeAndAfter(alert);
  if (knows(`question.${alert.question}`)) return h("p.detail", t(`question.${alert.question}`, alert));
  const parts = [alert.box && t("box", { box: alert.box }), alert.card && t("card_number", { card: alert.card })];
  if (!parts.some(Boolean) && !alert.line) return null;
  return h(
    "p.detail",
    parts.filter(Boolean).join(" · "),
    alert.face && face(alert.face),
    alert.line && h("span", describe({ line: alert.line })),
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

const send = (path, body) => post(path, body).catch((refusal) => toast(refusal.message));

export const acknowledge = (alerts) => send("/api/pit/acknowledgements", { alerts });
export const acknowledgeAll = (table, until) => send("/api/pit/acknowledgements/all", { table, until });
