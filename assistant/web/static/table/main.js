// The croupier's display. It holds no rules: it draws the table's view, and sends the lines the view offers.

import { fill } from "../lib/dom.js";
import { attention } from "./attention.js";
import { bar } from "./bar.js";
import { boxes, fitBoxes } from "./boxes.js";
import { showCamera } from "./camera.js";
import { checkAttention, checkKeys, checkPrompt, checkedDecks, deck } from "./check.js";
import { setClock } from "./clock.js";
import { keys } from "./keys.js";
import { run } from "./page.js";
import { screen } from "./screen.js";
import { findWhoIsSignedIn } from "./sheets/dealers.js";
import { rulesInBrief } from "./sheets/rules.js";
import { announce } from "./sound.js";
import { dealerCards, prompt } from "./stage.js";
import { chipRow, offerRow } from "./stakes/rows.js";

const TICK_MS = 15_000; // For the dealer's minutes at the table.

const part = (id) => document.getElementById(id);

// What draws each part of the page.
const PLAY = {
  bar,
  boxes,
  "rules-in-force": rulesInBrief,
  "dealer-cards": dealerCards,
  prompt,
  attention,
  offer: offerRow,
  chips: chipRow,
  keys,
};
const CHECK = {
  ...PLAY,
  boxes: deck,
  "dealer-cards": checkedDecks,
  prompt: checkPrompt,
  attention: checkAttention,
  offer: () => null,
  chips: () => null,
  keys: checkKeys,
};

function show(view, before) {
  if (before) announce(before, view);
  for (const [id, draw] of Object.entries(view.check ? CHECK : PLAY)) fill(part(id), draw(view));
  document.body.classList.toggle("with-camera", view.table.demo?.mode === "watch");
  fitBoxes(part("boxes"));
}

const redrawBar = () => screen.view && fill(part("bar"), bar(screen.view));

run(show, () => Promise.allSettled([setClock(), findWhoIsSignedIn()]).then(redrawBar));
setInterval(redrawBar, TICK_MS);
addEventListener("resize", () => fitBoxes(part("boxes")));
document.fonts.addEventListener("loadingdone", () => fitBoxes(part("boxes")));
if (part("camera")) showCamera(part("camera"));
