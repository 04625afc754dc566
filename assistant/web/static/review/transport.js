// The video's controls. A browser's own would lie over the betting spots, and over the recorder's clock.

import { fill } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { part } from "./shared.js";

const DAY = 86_400;

export const video = part("video");
const [button, position, speed] = ["play", "position", "speed"].map(part);

/** A seek or a new clip may cut it off, which is no error. */
export const play = () => video.play().catch(() => {});

/** `clock` is the recorder's at the clip's start, in seconds of its day. With none, there is no clip. */
export function drawTransport(clock) {
  const hasClip = clock !== undefined;
  fill(button, t(video.paused ? "review.play" : "review.pause"));
  fill(part("clock"), hasClip && new Date(1000 * ((clock + video.currentTime) % DAY)).toISOString().slice(11, 19));
  Object.assign(position, { max: video.duration || 0, value: video.currentTime });
  button.disabled = position.disabled = !hasClip;
}

button.onclick = video.onclick = () => (video.paused ? play() : video.pause());
position.oninput = () => (video.currentTime = position.valueAsNumber);
speed.onchange = () => (video.playbackRate = video.defaultPlaybackRate = Number(speed.value));
