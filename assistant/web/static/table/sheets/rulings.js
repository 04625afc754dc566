// A supervisor's rulings on any round, and what they leave owing.

import { balanceInWords, debtInWords, isOpen, sum, waysToSettle } from "../../lib/debts.js";
import { h } from "../../lib/dom.js";
import { RulingEditor } from "../../lib/ruling/editor.js";
import { get } from "../../lib/server.js";
import { t } from "../../lib/words.js";
import { complain } from "../commands.js";
import { button } from "../controls.js";
import { api, screen } from "../screen.js";
import { openSheet, redrawSheet } from "../sheet.js";
import { openAmount } from "./amount.js";
import { authorise } from "./authorise.js";

const MOST_IN_FULL = 2; // With more balances than these, one is shown at a time.

export async function openRulings(round = screen.view.round) {
  if (!round) return openSheet(() => ({ title: t("ruling.title"), body: h("p", t("ruling.none")) }));
  const editor = new RulingEditor(round, {
    load: (line) => get(`${api}/rulings/${round}?${new URLSearchParams({ line })}`),
    redraw: redrawSheet,
    button,
    askAmount: (title, choose) =>
      openAmount(title, (amount) => {
        choose(amount);
        show(editor);
      }),
  });
  await editor.draft.refresh();
  if (editor.draft.base) show(editor);
  else complain(editor.draft.failure);
}

function show(editor, shownBefore = false) {
  const { draft } = editor;
  let seq = shownBefore ? null : screen.view.seq; // Play may have gone on behind the step that it comes back from.
  let chosen;
  function choose(box) {
    chosen = box;
    redrawSheet();
  }

  openSheet(() => {
    if (seq !== screen.view.seq) queueMicrotask(() => draft.refresh());
    ({ seq } = screen.view);
    const { round, base, line, obstacle } = draft;
    const idle = !line && !editor.selected;
    return {
      title: [t("round", { round }), base.status && ` · ${t(`status.${base.status}`)}`],
      body: [
        idle && balances(round, base, chosen, choose),
        editor.draw(),
        h(
          "div.choices",
          turnTo(round - 1, "ruling.earlier", idle && "/"),
          turnTo(round + 1, "ruling.later", idle && "*"),
          button(t("ruling.start_again"), !idle && (() => editor.clear()), { key: !idle && "-" }),
          button(t("ruling.go_on"), !obstacle && (() => confirm(editor)), { key: "Enter", style: "primary" }),
        ),
      ],
    };
  });
}

function confirm(editor) {
  const { round } = editor.draft;
  authorise(t("ruling.made", { round }), editor.draft.line, {
    ruling: editor,
    back: () => show(editor, true),
    then: () => openRulings(round),
  });
}

function balances(round, base, chosen, choose) {
  const all = base.balances;
  if (all.length <= MOST_IN_FULL) return h("div.owed", all.map((balance) => owing(round, balance, base)));
  const shown = all.find(({ box }) => box === chosen) ?? all.find(isOpen) ?? all[0];
  const one = (balance) =>
    button([h("small", t("box", balance)), sum(balance, base.view.currency, { signed: true }), balance.unsure ? " ?" : !isOpen(balance) && "✓"], () => choose(balance.box), {
      id: balance.box,
      "aria-pressed": `${balance === shown}`,
    });
  return [h("div.owed-boxes", all.map(one)), owing(round, shown, base)];
}

function owing(round, balance, { judged, view: { currency, boxes } }) {
  const reopen = () => openRulings(round);
  function settle({ label, line, quiet }) {
    const subject = line.startsWith("owed") ? debtInWords(balance, currency) : t("box", balance);
    const press = () => authorise(`${subject} · ${label}`, line, { judged, back: reopen, then: reopen });
    return button(label, press, { id: line, style: quiet && "quiet" });
  }
  const words = balanceInWords(balance, currency, boxes[balance.box - 1].in_doubt);
  return h("div.ruling-debt", h("p.balance", words), waysToSettle(round, balance, currency).map(settle));
}

/** With no key, the round is being ruled on, and turning away would lose the ruling. */
function turnTo(round, label, key) {
  const possible = key && round >= 1 && round <= screen.view.round;
  return button(t(label), possible && (() => openRulings(round)), { key, style: "quiet" });
}
