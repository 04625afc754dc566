// The sound of a call. A browser plays none until the page has been touched, so a button says whether it is on.

import { t } from "../lib/words.js";

const AGAIN_MS = 15_000;
const PITCHES = [880, 1175, 880, 1175];
const NOTE_SECONDS = 0.22;

const audio = new AudioContext();
const button = document.getElementById("sound");
let waiting = [];
let again;

const isMuted = () => localStorage.getItem("calls") === "muted";
const isOn = () => audio.state === "running" && !isMuted();

/** Takes the ids of the calls that nobody has answered. It rings for each new one, and again while any waits. */
export function ringFor(calls) {
  const anyNew = calls.some((call) => !waiting.includes(call));
  waiting = calls;
  if (anyNew) ring();
}

function ring() {
  clearTimeout(again);
  if (!waiting.length) return;
  play(PITCHES);
  again = setTimeout(ring, AGAIN_MS);
}

function play(pitches) {
  if (!isOn()) return;
  pitches.forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.6, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  });
}

function show() {
  button.textContent = t(isOn() ? "floor_call.sound_on" : "floor_call.sound_off");
  button.classList.toggle("off", !isOn());
}

button.onclick = async () => {
  localStorage.setItem("calls", button.classList.contains("off") ? "heard" : "muted");
  await audio.resume();
  show();
  play(PITCHES.slice(0, 1));
};
document.addEventListener("click", () => audio.resume());
audio.onstatechange = show;
show();
