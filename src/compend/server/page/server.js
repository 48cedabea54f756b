// Asking the server. The input is sent once, and again only if the server no longer has it.

import { byId } from "./elements.js";
import * as input from "./input.js";

const GONE = 410;
const BUSY = [429, 503];
const RETRIES = 3;
const MAX_BYTES = Number(byId("form").dataset.maxBytes);
const TOO_LARGE = `That is more than this server takes at once (${MAX_BYTES.toLocaleString("en")} bytes). Remove a file, or some text.`;

// The server keeps the input under this, which nothing but this tab knows.
const secret = Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0")).join("");
let kept = null; // which version of the input the server has, and where
const holders = new Set(); // each worker that has had any version of it
let notBefore = 0;

// Its message is for the user.
export class Failure extends Error {}

// `onBusy` is told how many seconds will pass before the next try.
export async function ask(form, signal, onBusy) {
  for (let retries = 0; ; retries++) {
    const wait = notBefore - Date.now();
    if (wait > 0) {
      onBusy(Math.ceil(wait / 1000));
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
    const response = await send(form, signal);
    if (!BUSY.includes(response.status)) return replyIn(response);
    notBefore = retryTime(response.headers.get("Retry-After"));
    if (retries === RETRIES) throw new Failure("The server is too busy just now.");
  }
}

export function forget() {
  for (const seat of holders) post({}, { seat, keepalive: true }).catch(() => {}); // it expires anyway
  holders.clear();
  kept = null;
}

async function send(form, signal) {
  const { version } = input;
  if (kept?.version === version) {
    const response = await post({ ...form, version, is_kept: true }, { seat: kept.seat, signal });
    if (response.status !== GONE) return response;
    kept = null;
  }
  const response = await post({ ...form, version, ...input.contents() }, { signal });
  if (response.ok) {
    kept = { version, seat: response.headers.get("Compend-Seat") };
    holders.add(parseInt(kept.seat)); // without "-large", which would wait behind large requests
  }
  return response;
}

async function post(form, { seat, ...options }) {
  const headers = { "Content-Type": "application/json", "Compend-Seat": seat ?? "" };
  if (byId("key")) headers.Authorization = `Bearer ${key()}`;
  // Bytes, since a browser may put a large Blob on disk.
  const body = new TextEncoder().encode(JSON.stringify({ ...form, secret }));
  if (body.length > MAX_BYTES) throw new Failure(TOO_LARGE);
  try {
    return await fetch("page", { method: "POST", headers, body, ...options });
  } catch {
    throw new Failure("The server cannot be reached. Check your connection, and that the server is running.");
  }
}

function key() {
  const typed = byId("key").value.trim();
  if (!typed) throw new Failure("This server needs a key. Enter it under “API key”.");
  return typed.replace(/[^!-~]/g, " "); // no key has such characters, and no header could
}

async function replyIn(response) {
  if (response.status === 401) throw new Failure("That is not this server's key. Check what is under “API key”.");
  // A proxy's refusal is not JSON.
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  throw new Failure(reply?.error ?? (response.status === 413 ? TOO_LARGE : "The server's answer did not arrive whole."));
}

// The header holds seconds or a date.
function retryTime(header) {
  const time = /^\d+$/.test(header) ? Date.now() + 1000 * header : Date.parse(header);
  return time || Date.now() + 1000;
}
