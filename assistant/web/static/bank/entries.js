// A shift's entries: each as a row of the list, and in full, as it is printed.

import { h, pageData } from "../lib/dom.js";
import { number, t } from "../lib/words.js";
import { denomination, shown } from "./amounts.js";
import { addressOf, link } from "./places.js";
import { dayAndTime, timeOfDay } from "./times.js";

const joined = (...parts) => parts.filter(Boolean).join(" · ");

const reversal = ({ reversed, reason }) =>
  reversed && `${joined(t("reverse.done", { time: dayAndTime(reversed.time) }), reversed.by)} — ${reason}`;

export function entryRow({ number: shift, currency }, entry) {
  const stacks = entry.counts.map(([value, count]) => h("span.badge", `${denomination(value, currency)} × ${number(count)}`));
  return h(
    "a.entry",
    { href: addressOf("entry", shift, entry.number), "data-id": entry.number, class: entry.reversed && "reversed" },
    h("span.entry-number", entry.number),
    h("strong.what", t(`kind.${entry.kind}`)),
    h("strong.number.amount", shown(entry.total, currency)),
    h("span.muted.about", joined(timeOfDay(entry.signed.time), entry.slip && t("slip.number", entry), entry.signed.by)),
    entry.late && h("span.warn.about", t("late.entered")),
    stacks.length > 0 && h("span.stacks.about", stacks),
    entry.reversed && h("span.bad.about", reversal(entry)),
  );
}

function countTable({ counts, total }, currency) {
  const cells = (tag, first, ...rest) => h("tr", h(tag, first), rest.map((text) => h(`${tag}.number`, text)));
  const stack = ([value, count]) => cells("td", denomination(value, currency), number(count), shown(value * count, currency));
  return h(
    "table",
    counts.length > 0 && h("thead", cells("th", t("count.value"), t("count.number"), t("count.amount"))),
    h("tbody", counts.map(stack)),
    h("tfoot", cells("th", t("count.total"), "", shown(total, currency))),
  );
}

export function entryPage(shift, entry) {
  const facts = {
    table: pageData.name || pageData.table,
    shift: shift.number,
    entry: entry.number,
    time: dayAndTime(entry.signed.time),
    signed: entry.signed.by,
  };
  const signers = entry.slip ? ["dealer", "supervisor", "cage"] : ["dealer", "supervisor"];
  return h(
    "div.stack.sheet",
    h(
      "article.panel.stack.slip",
      h("h1", t(`kind.${entry.kind}`), entry.slip && h("small", t("slip.number", entry))),
      pageData.practice && h("p.notice.warn", t("slip.practice")),
      entry.late && h("p.notice.warn", t("late.entered")),
      entry.reversed && h("p.notice.bad", reversal(entry)),
      h("dl", Object.entries(facts).map(([name, value]) => (value ? [h("dt.muted", t(`slip.${name}`)), h("dd", value)] : null))),
      countTable(entry, shift.currency),
      h("div.sign-here", signers.map((who) => h("span", t(`slip.${who}`)))),
    ),
    h(
      "div.row",
      link(t("to_shift"), ["shift", shift.number], "primary"),
      h("button.button", { onclick: () => print() }, t("slip.print")),
      !entry.reversed && link(t("reverse.start"), ["reverse", shift.number, entry.number], "quiet"),
    ),
  );
}
