// What stands under the toolbar. The server has escaped and marked up the results.

import { announce, byId } from "./elements.js";

const [results, again] = ["results", "again"].map(byId);

export function showBusy() {
  results.ariaBusy = "true";
  showError("");
}

export function show(reply) {
  const scrolled = results.querySelector(".summary")?.scrollTop;
  results.innerHTML = reply.html ?? "";
  results.ariaBusy = "false";
  if (scrolled) results.querySelector(".summary")?.scrollTo(0, scrolled);
  const warnings = reply.warnings?.join("\n") ?? "";
  // Set anew, it would be read out again at each move of the slider.
  if (byId("warnings").textContent !== warnings) byId("warnings").textContent = warnings;
  announce(results.querySelector(".summary small, .unmatched")?.textContent ?? "");
}

export function showWait(seconds) {
  showError(`The server is busy. Trying again in ${seconds} ${seconds === 1 ? "second" : "seconds"}…`);
}

export function showError(message, retry) {
  byId("error").textContent = message;
  // The button is about to go, and the focus would go with it.
  if (!retry && document.activeElement === again) results.focus({ preventScroll: true });
  again.hidden = !retry;
  again.onclick = retry;
}
