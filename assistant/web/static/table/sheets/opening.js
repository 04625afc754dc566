// Opening and closing the table, which ask first if something is amiss.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { button } from "../controls.js";
import { face, wording } from "../labels.js";
import { screen } from "../screen.js";
import { closeSheet, openSheet, sendAndClose } from "../sheet.js";
import { authorise } from "./authorise.js";

const MOST_FACES = 8; // Of a deck's missing cards, and of its extra ones.

/** A button for one of the table's own actions. */
export function tableKey(action, key, style) {
  const act = { open: openTable, close: closeTable }[action.code] ?? sendAndClose;
  return button(wording("menu", action), () => act(action.line), { key, style, id: action.line, "data-means": action.code });
}

function openTable(line) {
  const { opening } = screen.view;
  if (!(opening?.needs_supervisor || ["failed", "unfinished"].includes(opening?.check))) return sendAndClose(line);
  authorise(t(`opening.${opening.check}`), line, {
    about: () => [faults(screen.view), opening.needs_supervisor && h("p.muted", t("opening.needs_supervisor"))],
    label: t("opening.anyway"),
    anyone: !opening.needs_supervisor,
    then: closeSheet,
    stillWanted: () => screen.view.opening?.check === opening.check,
  });
}

function faults({ table_state: { checked }, rules }) {
  const some = (kind, names) =>
    names.length > 0 && [` · ${t(`check.${kind}`)} `, names.slice(0, MOST_FACES).map(face), names.length > MOST_FACES && "…"];
  const fault = ({ deck, missing, extra }) =>
    h("p.deck-fault", h("b.bad", t("check.deck", { deck, decks: rules.decks })), some("missing", missing), some("extra", extra));
  return checked && [h("p", t("opening.decks_checked", { done: checked.decks, decks: rules.decks })), checked.faults.map(fault)];
}

/** Closing would leave the round incomplete, or take its question off the screen. */
function whyNotClose({ table_state, boxes }) {
  if (table_state.in_mid_round) return "mid_round";
  return boxes.some((box) => box.in_doubt) && "in_doubt";
}

function closeTable(line) {
  if (!whyNotClose(screen.view)) return sendAndClose(line);
  openSheet(() => {
    const why = whyNotClose(screen.view);
    return {
      title: t("closing.title"),
      body: [
        why && h("p.notice", t(`closing.${why}`, screen.view)),
        h(
          "div.choices",
          button(t("closing.not_yet"), closeSheet, { key: "Enter", style: "primary" }),
          button(t("menu.close"), () => sendAndClose(line), { key: "0", style: "danger" }),
        ),
      ],
    };
  });
}
