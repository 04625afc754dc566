// The table's menu: its state, the shoe, the dealer, the limits, the bank and this screen's own settings.

import { h, pageData } from "../../lib/dom.js";
import { language, t } from "../../lib/words.js";
import { button } from "../controls.js";
import { readerProblem } from "../labels.js";
import { byCode, screen } from "../screen.js";
import { openSheet, redrawSheet, section, sendAndClose } from "../sheet.js";
import { soundIsOn, toggleSound } from "../sound.js";
import { openBank, openBuyIn, shiftIsOpen } from "./bank.js";
import { openCalls } from "./calls.js";
import { openDealers } from "./dealers.js";
import { openLimits } from "./limits.js";
import { tableKey } from "./opening.js";
import { openRules } from "./rules.js";

// Each keeps its key, whichever of the others are on offer.
const SHOE = { shuffle: "1", burn_next: "2", cut: "3", burn_none: null, empty: null };
const TABLE = { last: "4", last_off: "4", pause: "5", open: "6", check: "7", close: "8" };

export function openMenu() {
  openSheet(() => {
    const { table_state, actions, readers, rules_approved } = screen.view;
    const offered = (keys) =>
      Object.entries(keys).map(([code, key]) => {
        const action = byCode(table_state.actions, code);
        return action && tableKey(action, key);
      });
    const abandon = byCode(actions, "abandon");
    const group = (title, ...buttons) => section(t(title), h("div.choices", buttons));
    return {
      title: t("menu.title"),
      body: [
        Object.entries(readers)
          .filter(([, { state }]) => state !== "ok")
          .map(diagnosis),
        group("reader.shoe", offered(SHOE)),
        group(
          "menu.table",
          offered(TABLE),
          button(t("menu.dealer"), openDealers, { key: "9" }),
          button(t("menu.limits"), openLimits, { id: "limits" }),
          button(t(rules_approved ? "rules.title" : "rules.unconfirmed"), openRules, {
            key: "/",
            id: "rules",
          }),
          button(t("call.title"), openCalls, { key: "*", id: "call" }),
          button(t("menu.bank"), openBank, { id: "bank" }),
          shiftIsOpen(screen.view) && button(t("menu.buy_in"), openBuyIn, { key: ".", id: "buy-in" }),
          button(t("menu.abandon"), abandon && (() => sendAndClose(abandon.line)), {
            key: "0",
            id: "abandon",
            style: "danger",
          }),
        ),
        section(t("menu.screen"), settings()),
      ],
    };
  });
}

const diagnosis = ([name, health]) =>
  h("p.notice", h("b.bad", readerProblem(name, health)), " ", h("span", { lang: "en" }, health.detail));

function settings() {
  const speak = ([code, name]) =>
    h(
      "a.button",
      {
        href: `?lang=${code}`,
        lang: code,
        class: code === language && "primary",
        "aria-current": code === language && "true",
      },
      name,
    );
  const switchSound = () => {
    toggleSound();
    redrawSheet();
  };
  return h(
    "div.row",
    Object.entries(pageData.languages).map(speak),
    button(t(soundIsOn() ? "menu.sound_on" : "menu.sound_off"), switchSound, { key: "+", id: "sound" }),
    pageData.supervisor && h("a.button.quiet", { href: `${location.pathname}/setup` }, t("home.cameras")),
    h("a.button.quiet", { href: "/" }, t("home.title")),
  );
}
