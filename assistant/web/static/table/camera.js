// The demo's picture of what the table camera sees and recognises.

import { api } from "./screen.js";

const FRAME_MS = 120;
const RETRY_MS = 1000;

/** Asks for each frame after the last has come, so that a slow machine just shows fewer. */
export async function showCamera(image) {
  for (;;) {
    const shown = !document.hidden && (await showFrame(image).catch(() => false));
    await new Promise((resolve) => setTimeout(resolve, shown ? FRAME_MS : RETRY_MS));
  }
}

async function showFrame(image) {
  const response = await fetch(`${api}/camera.jpg`, { cache: "no-store" });
  if (!response.ok) return false;
  const previous = image.src;
  image.src = URL.createObjectURL(await response.blob());
  image.hidden = false;
  await image.decode().finally(() => URL.revokeObjectURL(previous));
  return true;
}
