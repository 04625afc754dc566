// Talking to the server: requests, and live streams that notice when it has gone.

import { knows, language, t } from "./words.js";

const SILENCE_MS = 2500; // The server beats every second.
const RETRY_MS = 500;
const CLOCK_READINGS = 60; // Enough to outlast a bad spell, and too few for two clocks to drift apart.
const EXPLAINED_BY_DETAIL = [409, 422]; // Statuses that alone say too little.

let clockLeads = []; // Of the server's clock over the page's, in seconds, as each recent message had it.

/** A time from `performance.now()`, on the server's clock. No message is early, so the quickest is the truest. */
export const onServerClock = (time) => time / 1000 + Math.max(...clockLeads);

/**
 * A request that failed. `status` is 0 if no answer came. `detail` is the server's English, and `cause` its code
 * for it, if it has one. `message` is in the page's language: `refusal.CAUSE`, with the `values` in its blanks.
 */
export class Refused extends Error {
  constructor(status, detail, cause, values) {
    super(inWords(status, detail, cause, values), { cause });
    Object.assign(this, { status, detail });
  }
}

function inWords(status, detail, cause, values) {
  if (!status) return t("error.unreachable");
  if (knows(`refusal.${cause}`)) return t(`refusal.${cause}`, values);
  if (detail && language === "en" && EXPLAINED_BY_DETAIL.includes(status)) return detail;
  return t(knows(`error.${status}`) ? `error.${status}` : "error.refused");
}

/** Sends `body` as JSON, or as it is if it is a file. Returns the JSON answer, or throws `Refused`. */
export async function request(method, url, body, { timeout = 30_000 } = {}) {
  const json = body !== undefined && !(body instanceof Blob);
  const response = await fetch(url, {
    method,
    headers: json ? { "Content-Type": "application/json" } : {},
    body: json ? JSON.stringify(body) : body,
    signal: AbortSignal.timeout(timeout),
  }).catch(() => {
    throw new Refused(0);
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  throw new Refused(response.status, answer?.detail, answer?.cause, answer?.values);
}

export const get = (url) => request("GET", url);
export const post = (url, body, options) => request("POST", url, body, options);

/** `crypto.randomUUID` is missing over plain HTTP on a local network. */
export const uniqueId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");

/**
 * Follows a stream for as long as the page is open: `handlers` maps an event's name to a function of its
 * JSON. While the server is lost the page says so, and `onConnection(false)` is called.
 */
export function follow(path, handlers, onConnection = () => {}) {
  const banner = document.getElementById("offline");
  let socket, timer, online;

  function report(now) {
    if (now === online) return;
    online = now;
    banner.hidden = online;
    document.body.classList.toggle("is-offline", !online);
    onConnection(online);
  }

  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function lost() {
    socket.onmessage = socket.onclose = null;
    socket.close();
    report(false);
    after(RETRY_MS, reconnect);
  }

  // A WebSocket does not tell why it was turned away, and browsers delay the next after each that fails.
  async function reconnect() {
    const admission = `/api/admission?${new URLSearchParams({ holder: document.body.dataset.holder })}`;
    const refusal = await request("GET", admission, undefined, { timeout: 2 * SILENCE_MS }).catch((error) => error);
    if (!refusal) connect();
    else if (refusal.status === 401 || refusal.cause === "accounts") location.reload(); // The next page says what to do.
    else after(RETRY_MS, reconnect);
  }

  function connect() {
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    clockLeads = []; // A server that comes back may have another clock.
    socket.onclose = lost;
    socket.onmessage = ({ data }) => {
      after(SILENCE_MS, lost);
      const { clock, ...events } = JSON.parse(data);
      clockLeads = [clock - performance.now() / 1000, ...clockLeads].slice(0, CLOCK_READINGS);
      for (const [event, value] of Object.entries(events)) handlers[event](value);
      report(true);
    };
    after(2 * SILENCE_MS, lost);
  }

  connect();
}
