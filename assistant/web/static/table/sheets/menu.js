// The table's menu: its state, the shoe, the dealer, the limits and this screen's own settings.

import { h, pageData } from "../../lib/dom.js";
import { get } from "../../lib/server.js";
import { language, t } from "../../lib/words.js";
import { complain } from "../commands.js";
import { button, digitFor } from "../controls.js";
import { inMinorUnits, readerProblem, wording } from "../labels.js";
import { api, byCode, completed, screen } from "../screen.js";
import { openSheet, redrawSheet, section, sendAndClose } from "../sheet.js";
import { soundIsOn, toggleSound } from "../sound.js";
import { openAmount } from "./amount.js";
import { openRules } from "./rules.js";
import { openRulings } from "./rulings.js";

// Each keeps its key, whichever of the others are on offer.
const SHOE = { shuffle: "1", burn_next: "2", cut: "3", burn_none: null, empty: null };
const TABLE = { last: "4", last_off: "4", pause: "5", open: "6", check: "7", close: "8" };
const BADGES = ["1", "2", "3", "4"]; // Stand in for names until some are known.
const MOST_REMEMBERED = 12;

export function openMenu() {
  openSheet(() => {
    const { table_state, actions, readers, rules_approved } = screen.view;
    const offered = (keys) =>
      Object.entries(keys).map(([code, key]) => {
        const action = byCode(table_state.actions, code);
        return (
          action && button(wording("menu", action), () => sendAndClose(action.line), { key, id: action.line })
        );
      });
    const abandon = byCode(actions, "abandon");
    const limits = byCode(table_state.actions, "limits");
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
          button(t("menu.limits"), limits && (() => openLimits(limits)), { id: "limits" }),
          button(t(rules_approved ? "rules.title" : "rules.unconfirmed"), openRules, {
            key: "/",
            id: "rules",
          }),
          button(t("ruling.title"), () => openRulings(), { key: "*", id: "rulings" }),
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

function openLimits(action) {
  openAmount(t("menu.minimum"), (min) => {
    const set = (max) => sendAndClose(completed(action, { min, max }));
    openAmount(t("menu.maximum"), set, { least: inMinorUnits(min) });
  });
}

export async function openDealers() {
  const { dealers } = (await get(`${api}/dealers`).catch(complain)) ?? { dealers: [] };
  const remembered = JSON.parse(localStorage.getItem("dealers") ?? "[]");
  const names = [...new Set([...dealers, ...remembered])].sort();

  function hand(name) {
    if (!name) return;
    localStorage.setItem(
      "dealers",
      JSON.stringify([...new Set([name, ...remembered])].slice(0, MOST_REMEMBERED)),
    );
    sendAndClose(completed(byCode(screen.view.table_state.actions, "dealer"), { name }));
  }

  const choice = (name, index) =>
    button(name, () => hand(name), {
      key: digitFor(index),
      id: name,
      "aria-pressed": `${name === screen.view.table_state.dealer}`,
    });
  const badges = dealers.length ? [] : BADGES.map((badge) => `${t("menu.no_dealer")} ${badge}`);
  openSheet(() => ({
    title: t("menu.dealer"),
    body: [
      h("div.choices", [...new Set([...names, ...badges])].map(choice)),
      h(
        "div.row.typed-in",
        h(
          "label.field",
          h("span", t("menu.other_name")),
          h("input", { id: "dealer-name", maxlength: 40, autocomplete: "off" }),
        ),
        button(t("ok"), () => hand(document.getElementById("dealer-name").value.replaceAll("#", "").trim()), {
          key: "Enter",
        }),
      ),
    ],
  }));
}
