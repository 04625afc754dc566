// The table camera's last picture of a round, for a question that is asked once the cards may have gone.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { api, screen } from "./screen.js";

const ABOUT_THE_FELT = ["differs", "dealer_differs", "not_seen"];

/** The picture is taken beside the game, so the address changes with each entry, and it is fetched again. */
export function photographFor({ code, round = screen.view.round }) {
  if (!ABOUT_THE_FELT.includes(code)) return null;
  const [hide, show] = [true, false].map((hidden) => (event) => (event.target.hidden = hidden));
  const src = `${api}/rounds/${round}/felt.jpg?seq=${screen.view.seq}`;
  return h("img.photograph", { src, alt: t("attention.photograph"), onerror: hide, onload: show });
}
