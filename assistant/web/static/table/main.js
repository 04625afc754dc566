// The croupier's display. It holds no rules: it draws the table's view, and sends the lines the view offers.

import { fill } from "../lib/dom.js";
import { follow } from "../lib/server.js";
import { attention } from "./attention.js";
import { bar } from "./bar.js";
import { boxes, fitBoxes } from "./boxes.js";
import { showCamera } from "./camera.js";
import { checkAttention, checkKeys, checkPrompt, checkedDecks, deck } from "./check.js";
import { noteWait } from "./commands.js";
import { listen } from "./input.js";
import { keys } from "./keys.js";
import { api, screen } from "./screen.js";
import { closeSheet, redrawSheet } from "./sheet.js";
import { rulesInBrief } from "./sheets/rules.js";
import { announce } from "./sound.js";
import { dealerCards, prompt } from "./stage.js";

const part = (id) => document.getElementById(id);

// What draws each part of the page.
const PLAY = {
  bar,
  boxes,
  "rules-in-force": rulesInBrief,
  "dealer-cards": dealerCards,
  prompt,
  attention,
  keys,
};
const CHECK = {
  ...PLAY,
  boxes: deck,
  "dealer-cards": checkedDecks,
  prompt: checkPrompt,
  attention: checkAttention,
  keys: checkKeys,
};

function show(view) {
  if (screen.view) announce(screen.view, view);
  screen.view = view;
  noteWait(view);
  for (const [id, draw] of Object.entries(view.check ? CHECK : PLAY)) fill(part(id), draw(view));
  Object.assign(document.body.dataset, { seq: view.seq, state: view.table_state.state });
  document.body.classList.toggle("with-camera", view.table.demo?.mode === "watch");
  fitBoxes(part("boxes"));
  redrawSheet();
}

function onConnection(online) {
  screen.online = online;
  if (!online) closeSheet();
}

listen();
follow(`${api}/stream`, { view: show }, onConnection);
addEventListener("resize", () => fitBoxes(part("boxes")));
document.fonts.addEventListener("loadingdone", () => fitBoxes(part("boxes")));
if (part("camera")) showCamera(part("camera"));
