// An alert in words, on the floor and on its round's page.

import { balanceInWords, boxAndSum, isOpen, waysToSettle } from "../lib/debts.js";
import { h, toast } from "../lib/dom.js";
import { post, uniqueId } from "../lib/server.js";
import { knows, list, money, t } from "../lib/words.js";
import { askForText } from "./dialog.js";
import { askForIncident } from "./incident_form.js";
import { face, gain, send, wagerName } from "./shared.js";
import { describe } from "./steps.js";

export const alertName = ({ kind, unruled }) => (unruled ? t("alert.unruled") : knows(`alert.${kind}`) ? t(`alert.${kind}`) : kind);

/** `buttonsFor` gives what is offered beside each balance that is still open. */
export function alertDetail(alert, buttonsFor = () => null) {
  if (alert.ended) return [h("span.badge.muted", t(`ended.${alert.ended}`)), cause(alert)];
  return [cause(alert), alert.kind === "ruled" && balances(alert, buttonsFor)];
}

function cause(alert) {
  if (alert.before) return beforeAndAfter(alert);
  if (alert.stake) return raise(alert.stake);
  if (alert.outside) return alert.outside.map((wager) => outsideLimits(alert.box, wager));
  if (alert.how) return h("p.detail", t(`mispay.${alert.how}`, alert));
  if (alert.doubts) return h("ul.doubts", alert.doubts.map(doubt));
  if (knows(`question.${alert.question}`)) return h("p.detail", t(`question.${alert.question}`, alert));
  const about = [alert.box && t("box", { box: alert.box }), alert.card && t("card_number", { card: alert.card })];
  if (!about.some(Boolean) && !alert.parts) return null;
  return h(
    "p.detail",
    about.filter(Boolean).join(" · "),
    alert.face && face(alert.face),
    alert.parts && h("span", describe({ parts: alert.parts })),
  );
}

function outsideLimits(box, { bet, amount, limit, currency }) {
  const broken = t(Number(amount) > Number(limit) ? "outside.maximum" : "outside.minimum", { limit: money(limit, currency) });
  return h("p.detail", h("span", t("box", { box }), bet && ` · ${wagerName(bet)}`, " · ", h("b", money(amount, currency)), ` · ${broken}`));
}

function raise({ box, bettor, bet, before, after, currency, hands, dealer }) {
  const cards = (faces) => faces.length > 0 && h("span.cards", faces.map(face));
  return h(
    "p.detail",
    [t("box", { box }), bettor > 1 && t("raised.behind"), bet && wagerName(bet)].filter(Boolean).join(" · "),
    h("span", "· ", money(before, currency), " → ", h("b", money(after, currency))),
    h("span.detail", hands.map(cards), dealer.length > 0 && [t("raised.against"), cards(dealer)]),
  );
}

const doubt = ({ kind, boxes }) =>
  h(
    "li",
    h("b", t("doubted_boxes", { count: boxes.length, boxes: list(boxes) })),
    " · ",
    knows(`ruling.doubt.${kind}`) ? t(`ruling.doubt.${kind}`) : kind,
  );

/** Follows an amount. Alerts stored by an earlier version do not say which boxes are in doubt. */
const doubtMark = ({ in_doubt }, { box }) => (in_doubt?.includes(box) ? " ?" : "");

function beforeAndAfter(alert) {
  const { before, after, boxes, currency, ended } = alert;
  const line = (label, was, now, note) => h("li", h("span", label && t("labelled", { label })), h("span", was, " → ", h("b", now)), note);
  const dealerChanged = Boolean(before.dealer && after.dealer) && before.dealer !== after.dealer;
  return h(
    "ul.change",
    before.status !== after.status && line("", t(`status.${before.status}`), t(`status.${after.status}`)),
    dealerChanged && line(t("dealer"), before.dealer, after.dealer),
    boxes.map((box) =>
      before.status === "playing"
        ? h("li", h("span", t("labelled", { label: t("box", box) })), box.before.stake ? money(box.before.stake, currency) : "?")
        : line(t("box", box), gain(box.before, currency), [gain(box.after, currency), doubtMark(alert, box)], !ended && owed(alert, box)),
    ),
    !ended && boxes.some((box) => Number(box.owed)) && h("li.muted", t("owed.if_paid")),
  );
}

function owed(alert, box) {
  const { owed } = box;
  if (!Number(owed)) return null;
  const amount = money(owed.replace("-", ""), alert.currency);
  return h("em", t(Number(owed) > 0 ? "owed.to_box" : "owed.by_box", { amount }), doubtMark(alert, box));
}

function balances(alert, buttonsFor) {
  const { after, balances: all, debts_closed: closed, currency } = alert;
  const owed = all.filter(isOpen);
  const whole = ["settled", "void"].includes(after.status);
  return h(
    "ul.balances",
    owed.map((debt) => h("li", { "data-id": debt.box }, h("p.balance", balanceInWords(debt, currency, alert.in_doubt.includes(debt.box))), buttonsFor(debt))),
    closed.map((debt) => h("li.muted", `✓ ${t(`ruling.closed.${debt.how}`)} · ${boxAndSum(debt, currency)}`)),
    !owed.length && !(whole && closed.length) && h("li.muted", t(whole ? "owed.nothing" : "owed.not_whole")),
  );
}

/** They wait while the table has a request pending, since that will make a new version of the round. */
export function closingButtons({ round_id, number, version, currency }, debt, disabled) {
  const close = (line) => send(`/api/pit/rounds/${round_id}/rulings`, { id: uniqueId(), version, line, reason: "" });
  const button = ({ label, line, quiet }) => h("button.button.changes", { class: quiet && "quiet", disabled, onclick: (event) => event.detail > 1 || close(line) }, label);
  return h("div.row", waysToSettle(number, debt, currency).map(button));
}

export const acknowledgeAll = (table, until) => send("/api/pit/acknowledgements/all", { table, until });

/** `changed` is called once the alert may have closed. */
export function acknowledgeButtons(alert, changed, style) {
  const [address, alerts] = ["/api/pit/acknowledgements", [alert.id]];
  // The second tap of a double tap would land on the next alert, which has moved up.
  const onclick = (event) => event.detail > 1 || send(address, { alerts }).then(changed);
  const comment = () =>
    askForText({ title: alertName(alert), label: t("comment.label"), action: t("acknowledge"), send: (comment) => post(address, { alerts, comment }) }).then(changed);
  return [h("button.button.changes", { class: style, onclick }, t("acknowledge")), h("button.button.quiet.changes", { onclick: comment }, t("comment.add"))];
}

/** For a mispay that the camera saw. Whoever records it has seen the alert. `round()` gives the round's record. */
export function mispayButton(alert, round, changed) {
  async function record() {
    const record = await round();
    const tables = [{ ...record.table, currency: record.currency }];
    if (await askForIncident({ tables, round: record, alert })) await send("/api/pit/acknowledgements", { alerts: [alert.id] });
  }
  const onclick = () => record().then(changed, (refusal) => toast(refusal.message));
  return alert.kind === "mispay" && h("button.button.changes", { onclick }, t("incident.record_mispay"));
}
