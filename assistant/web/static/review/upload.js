// Sends files a piece at a time, so that no request is long, and a lost one costs little.

import { request } from "../lib/server.js";
import { API, pause } from "./shared.js";

const PIECE_BYTES = 2 << 20; // The server keeps the memory that a piece took.
const PATIENCE = { timeout: 180_000 };
const TRIES = 30;
const RETRY_MS = 2000;

/** `sent` hears how many bytes have arrived. The review lists the files in the order that it wants them. */
export async function upload(review, files, sent) {
  const left = [...files];
  let total = 0;
  for (const [index, name] of review.files.entries()) {
    const [file] = left.splice(left.findIndex((each) => each.name === name), 1);
    for (let offset = 0; offset < file.size; offset += PIECE_BYTES) {
      const piece = file.slice(offset, offset + PIECE_BYTES, "application/octet-stream");
      await send(`${API}/${review.id}/files/${index}?offset=${offset}`, piece);
      sent((total += piece.size));
    }
  }
}

async function send(address, piece) {
  for (let tries = 1; ; tries++) {
    try {
      return await request("PUT", address, piece, PATIENCE);
    } catch (refusal) {
      if (refusal.status !== 0 || tries === TRIES) throw refusal;
      await pause(RETRY_MS);
    }
  }
}
