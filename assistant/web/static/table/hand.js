// A hand on the felt. It is one button, however crowded, and opens at the card nearest the finger.

import { h } from "../lib/dom.js";
import { face } from "./labels.js";
import { screen } from "./screen.js";
import { openHand } from "./sheets/hand.js";

export function handButton(place, cards, attributes, heading) {
  const onclick = (event) => openHand(place, touched(event));
  return h(
    "button.hand",
    { type: "button", onclick, "--count": Math.max(cards.length, 1), ...attributes },
    heading,
    h("span.fan", cards.map(dealt)),
  );
}

function dealt(card) {
  const element = face(card.face);
  element.dataset.number = card.number;
  element.classList.toggle("asked", screen.view.questions.some((asked) => asked.line && asked.card === card.number));
  element.classList.toggle("moved", card.moved);
  element.classList.toggle("sideways", card.sideways);
  return element;
}

function touched({ currentTarget, clientX, clientY, detail }) {
  if (!detail) return null;
  const distance = (card) => {
    const { x, y, width, height } = card.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  };
  const [nearest] = [...currentTarget.querySelectorAll(".card")].sort((a, b) => distance(a) - distance(b));
  return nearest && Number(nearest.dataset.number);
}
