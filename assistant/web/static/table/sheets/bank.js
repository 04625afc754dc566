// The table's bank: a buy-in is keyed here, and counts have a page of their own.

import { h, pageData, toast } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { complain, submit } from "../commands.js";
import { link } from "../controls.js";
import { cash, inMinorUnits } from "../labels.js";
import { screen } from "../screen.js";
import { closeSheet, openSheet } from "../sheet.js";
import { openAmount } from "./amount.js";

const USUAL_BUY_INS = [20, 40, 50, 100, 150, 200, 300, 500, 1000, 2000].map((amount) => amount * 100);

export const shiftIsOpen = ({ shift }) => Boolean(shift?.open);

const bankLink = (form, key) =>
  link(t(`bank_link.${form}`), `/table/${encodeURIComponent(pageData.table)}/bank#${form}`, { key });

export function openBank() {
  openSheet(() => {
    const forms = shiftIsOpen(screen.view) ? ["fill", "credit", "cash", "close"] : ["open"];
    return { title: t("menu.bank"), body: h("div.choices", forms.map((form, index) => bankLink(form, `${index + 1}`))) };
  });
}

/** The count that goes with opening or closing the table, while it is still to be made. */
export function countDue(view) {
  const { state, shuffle_due } = view.table_state;
  if (shiftIsOpen(view)) return state === "closed" && bankLink("close");
  return state === "open" && shuffle_due && bankLink("open");
}

export function openBuyIn() {
  function record(amount) {
    closeSheet();
    const say = () => toast(t("buy_in.recorded", { amount: cash(inMinorUnits(amount)) }), "good");
    submit(`bank cash ${amount}`).then(say, complain);
  }
  openAmount(t("menu.buy_in"), record, { usual: USUAL_BUY_INS, stillWanted: () => shiftIsOpen(screen.view) });
}
