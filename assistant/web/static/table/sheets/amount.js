import { h, toast } from "../../lib/dom.js";
import { number, t } from "../../lib/words.js";
import { button, digitPad } from "../controls.js";
import { cash, decimal, figure, inMinorUnits } from "../labels.js";
import { screen } from "../screen.js";
import { closeSheet, openSheet, redrawSheet } from "../sheet.js";

const TYPED = /^\d{0,7}(\.\d{0,2})?$/;

/** The stakes that players usually make, one touch each. `choose` gets the amount as a line writes it. */
export function usualAmounts(choose, { current, least = 0, usual = screen.view.presets } = {}) {
  const amounts = usual.filter((amount) => amount >= least && amount % screen.view.smallest_chip === 0);
  return amounts.map((amount) =>
    button(figure(amount), () => choose(decimal(amount)), {
      id: amount,
      style: "usual",
      "aria-pressed": `${amount === current}`,
    }),
  );
}

/**
 * Asks for any amount. `usual` takes the stakes' place. `stillWanted` says whether its subject is still there.
 * The sheet stays if that goes, or the rest of the digits would be cards.
 */
export function openAmount(title, accept, { least = 0, usual, stillWanted = () => true } = {}) {
  let typed = "";

  function choose(amount) {
    if (stillWanted()) return accept(amount);
    closeSheet();
    toast(t("refusal.moved_on"), "warn");
  }

  function edit(change) {
    if (TYPED.test(change(typed))) typed = change(typed);
    redrawSheet();
  }

  openSheet(() => {
    const { smallest_chip } = screen.view;
    const minor = inMinorUnits(typed);
    const payable = minor > 0 && minor >= least && minor % smallest_chip === 0;
    const step = t("amount.step", { chip: cash(smallest_chip) });
    const tooLittle = t("amount.least", { amount: cash(least) });
    const point = number(0.5)[1];
    const body = h(
      "div.entry",
      h(
        "div.stack",
        h("output.typed", typed.replace(".", point) || "0"),
        h("p.muted", step),
        least > 0 && h("p.muted", tooLittle),
        h("div.amounts", usualAmounts(choose, { least, usual })),
        button(t("ok"), payable && (() => choose(decimal(minor))), { key: "Enter", style: "primary", "data-why-not": minor < least ? tooLittle : step }),
      ),
      digitPad(edit, { point, empty: !typed }),
    );
    return { title, body };
  });
}
