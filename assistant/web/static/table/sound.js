// A tick for each card, a chime for each alert or answered call and a buzz for an ignored press, if this screen has asked for them.

import { cardsOf, troublesOf } from "./screen.js";

let audio;

export const soundIsOn = () => localStorage.getItem("sound") === "on";

export function toggleSound() {
  localStorage.setItem("sound", soundIsOn() ? "off" : "on");
  play([880]);
}

export function announce(before, after) {
  const troubles = (view) =>
    troublesOf(view).length +
    Object.values(view.readers).filter(({ state }) => state === "down").length +
    (view.disk === "full");
  const cards = (view) => view.check?.seen ?? cardsOf(view).length;
  const answered = ({ calls }) => calls.filter(({ coming }) => coming !== null).length;
  if (troubles(after) > troubles(before)) play([660, 440]);
  else if (answered(after) > answered(before)) play([440, 660]);
  else if (cards(after) > (after.round === before.round ? cards(before) : 0)) play([1320]);
}

/** For a press that did not count. */
export const buzz = () => play([220, 220]);

function play(pitches) {
  if (!soundIsOn()) return;
  audio ??= new AudioContext();
  audio.resume();
  const length = pitches.length > 1 ? 0.2 : 0.06;
  pitches.forEach((frequency, index) => {
    const start = audio.currentTime + index * length;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  });
}
