// The demo's picture of what the table camera sees and recognises.

import { api, screen } from "./screen.js";

const FRAME_MS = 120;
const RETRY_MS = 1000;

/** Asks for each frame after the last has come, so that a slow machine just shows fewer. */
export async function showCamera(image) {
  for (;;) {
    const wanted = !document.hidden && screen.view?.table.camera;
    const shown = wanted && (await showFrame(image).catch(() => false));
    image.hidden = !(shown || (wanted && image.src));
    await new Promise((resolve) => setTimeout(resolve, shown ? FRAME_MS : RETRY_MS));
  }
}

async function showFrame(image) {
  const response = await fetch(`${api}/camera.jpg`, { cache: "no-store" });
  if (!response.ok) return false;
  const previous = image.src;
  image.src = URL.createObjectURL(await response.blob());
  await image.decode().finally(() => URL.revokeObjectURL(previous));
  return true;
}
