// What the pit's pages share: names, cards and amounts, and asking the server.

import { card } from "../lib/card.js";
import { toast } from "../lib/dom.js";
import { get, post } from "../lib/server.js";
import { knows, money, number, t } from "../lib/words.js";

export const BOXES = [1, 2, 3, 4, 5, 6, 7];

const REFRESH_MS = 1000;

export const tableName = ({ id, name }) => (name && name !== id ? name : t("table", { table: id }));

/** A table's own screen acts under the name "screen:2". */
export const actorName = (actor) => actor?.replace(/^screen:(.+)/, (_, table) => t("screen_of", { table }));

/** "hyper-17" has no words of its own. */
export const wagerName = (kind) => (knows(`wager.${kind}`) ? t(`wager.${kind}`) : kind.replace("hyper-", "Hyper "));

/** Tells a wager from the others on its box. */
export function wagerAmong({ kind, bettor, hand }, all) {
  const split = !all || all.some((other) => other.hand > 1);
  const whose = bettor > 1 && t("box_wager.behind", { nth: bettor - 1 });
  return [kind === "main" ? !whose && t("box_wager.main") : wagerName(kind), whose, split && hand && t("box_wager.hand", { hand })].filter(Boolean).join(" · ");
}

/** The game writes a hidden card as "??", and some ten-value as "X*". */
export const face = (text) => card(text === "??" ? null : text.replace("X", "T"));

export const minorMoney = (minor, currency, options) => money((minor / 100).toFixed(2), currency, options);

/** As in the reports: an unknown stake is an unconfirmed one of average size, and only all is 100%. */
export function confirmedShare({ staked, confirmed, boxes, unknown_stakes: unknown }) {
  if (!staked && !unknown) return null;
  const percent = staked ? Math.floor((100 * confirmed * (boxes - unknown)) / (staked * boxes)) : 0;
  return t("confirmed_share", { share: number(percent / 100, { style: "percent" }) });
}

export const cardsResult = ({ house, exact }, currency) =>
  t(exact ? "floor.cards_result" : "floor.cards_estimate", { amount: minorMoney(house, currency, { signed: true }) });

export const tone = (amount) => (amount > 0 ? "good" : amount < 0 && "bad");

/** A box's or a wager's result in money or, with its stake unknown, in stakes. */
export function gain(box, currency) {
  if (box?.net != null) return money(box.net, currency, { signed: true });
  if (box?.multiple != null) return `${number(box.multiple, { signDisplay: "exceptZero" })} ×`;
  return "–";
}

export const send = (path, body) => post(path, body).catch((refusal) => toast(refusal.message));

/** Gives `show` what the address answers, whenever that changes. Returns a function that asks at once. */
export function keepFresh(address, show, shown) {
  async function refresh() {
    const latest = await get(address).catch((refusal) => (refusal.status === 401 ? location.reload() : null));
    document.getElementById("offline").hidden = Boolean(latest);
    if (latest && JSON.stringify(latest) !== JSON.stringify(shown)) show((shown = latest));
  }
  async function again() {
    if (!document.hidden) await refresh();
    setTimeout(again, REFRESH_MS);
  }
  setTimeout(again, REFRESH_MS);
  return refresh;
}
