// A shift at a glance, and the list of earlier ones.
//
// The chips that the tray ought to hold are shown nowhere here, so that a closing count is blind.

import { h } from "../lib/dom.js";
import { number, t } from "../lib/words.js";
import { shown, shownText } from "./amounts.js";
import { entryRow } from "./entries.js";
import { addressOf, link } from "./places.js";
import { dayAndTime } from "./times.js";

const IN_PLAY = ["cash", "fill", "credit"];
const PERCENT = { style: "percent", minimumFractionDigits: 1, signDisplay: "negative" };

const span = ({ began, ended }) =>
  ended ? `${dayAndTime(began)} – ${dayAndTime(ended)}` : t("since", { time: dayAndTime(began) });

/** `latest` is the view's `shift`. */
function actions({ number: shift, ended, misfits }, latest) {
  const isOver = ended || shift < latest.number;
  const offer = (kinds, ...style) =>
    kinds.filter((kind) => !misfits[kind]).map((kind) => link(t(`kind.${kind}`), [kind, shift], ...style));
  const late = (kind) => link(t(`late.${kind}`), [kind, shift, "late"], "quiet");
  if (!isOver) {
    const first = [offer(["open", "cash"], "primary"), offer(["fill", "credit", "close"])];
    return { first, rare: offer(["drop", "tips"], "quiet") };
  }
  const next = shift === latest.number && link(t("open_next"), ["open", shift + 1]);
  return { first: [offer(["open", "close", "drop"], "primary"), offer(["tips"]), next], rare: IN_PLAY.map(late) };
}

function figures({ totals, currency, drop_counted }) {
  const amount = (value) => (value === null ? "—" : shown(value, currency));
  const row = (name, sign, label, text) =>
    h("tr", { "data-id": name }, h("td.muted", sign), h("th", label), h("td.number", text));
  const sum = (name, sign, label = t(`figure.${name}`)) => row(name, sign, label, amount(totals[name]));
  const { win, drop } = totals;
  const estimated = !drop_counted && win !== null;
  const hold = win !== null && drop ? number(win / drop, PERCENT) : "—";
  const missing = ["opening", "closing", "drop"].find((name) => totals[name] === null);
  return h(
    "section.panel.stack",
    h(
      "table.figures",
      h(
        "tbody",
        sum("closing", ""),
        sum("drop", "+", t(drop_counted ? "figure.drop" : "figure.drop_estimated")),
        sum("credits", "+"),
        sum("opening", "−"),
        sum("fills", "−"),
        sum("win", "=", t(estimated ? "figure.win_estimated" : "figure.win")),
        row("hold", "", t(estimated ? "figure.hold_estimated" : "figure.hold"), hold),
        drop_counted && sum("cash", ""),
        sum("tips", ""),
      ),
    ),
    estimated && h("p.notice.warn", t("win.rests_on_buy_ins")),
    missing && h("p.muted", t(`win.awaits_${missing}`)),
  );
}

function unfinishedBefore({ before }) {
  if (!before || (before.drop_counted && before.totals.win !== null)) return null;
  const text = t(before.drop_counted ? "before.recount" : "before.no_drop", { shift: before.number });
  const to = before.drop_counted ? ["shift", before.number] : ["drop", before.number];
  return h("p.notice.heading", text, link(t(before.drop_counted ? "before.show" : "before.count", { shift: before.number }), to));
}

export function shiftPage(shift, latest) {
  if (!shift.began) {
    const next = latest ? link(t("to_present"), ["shift"], "primary") : link(t("kind.open"), ["open", 1], "primary");
    return h("div.stack", h("h1", t("bank")), h("p", t(latest ? "refusal.no_shift" : "no_shift_yet")), h("div.actions", next));
  }
  const { first, rare } = actions(shift, latest ?? shift);
  const state = shift.ended ? "closed" : shift.number < latest?.number ? "recount" : "open";
  const badge = h("span.badge", { class: state === "open" ? "good" : "muted" }, t(`shift_state.${state}`));
  return h(
    "div.stack",
    h(
      "div.heading",
      h("h1", t("shift", { shift: shift.number }), badge, h("small.muted", span(shift))),
      h("div.row", shift.number < latest?.number && link(t("to_present"), ["shift"]), link(t("all_shifts"), ["shifts"], "quiet")),
    ),
    h("div.actions", first),
    unfinishedBefore(shift),
    h(
      "div.columns",
      h("div.stack", figures(shift), h("div.row", rare)),
      h("section.entries", h("h2", t("entries")), shift.entries.toReversed().map((entry) => entryRow(shift, entry))),
    ),
  );
}

/** `shifts` are as the API lists them, with amounts as decimal text. */
export function shiftList(shifts) {
  const winOf = ({ win, currency, drop_counted }) => [
    h("span.muted", t(drop_counted ? "figure.win" : "figure.win_estimated"), " "),
    h("strong", shownText(win, currency)),
  ];
  const row = (each) =>
    h(
      "a.entry",
      { href: addressOf("shift", each.shift), "data-id": each.shift },
      h("strong.what", t("shift", each)),
      h("span.number.amount", each.win !== null && winOf(each)),
      h("span.muted.about", span(each)),
      each.ended && !each.drop_counted && h("span.warn.about", t("drop_not_counted")),
    );
  return h(
    "div.stack.sheet",
    h("div.heading", h("h1", t("all_shifts")), link(t("to_present"), ["shift"], "quiet")),
    h("div.entries.unnumbered", shifts.toReversed().map(row)),
  );
}
