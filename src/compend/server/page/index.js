// Keeps what is shown true of what is asked: only the answer to the latest question is painted.

import * as budget from "./budget.js";
import * as choices from "./choices.js";
import { byId } from "./elements.js";
import * as input from "./input.js";
import * as results from "./results.js";
import * as server from "./server.js";
import * as takeaway from "./takeaway.js";

const TYPING_PAUSE_MS = 300;

let changes = 0;
let inHand = null; // the AbortController of the request that is under way
let pause = null; // the timer that waits for typing to stop

function form() {
  const chosen = choices.values();
  return { ...chosen, options: { ...chosen.options, ...budget.values() } };
}

// A new budget lets the request in hand finish unseen, since it needs the same analysis. So a
// dragged slider has one request at a time. Any other change makes that work useless.
function change({ isTyping = false, isOfBudget = false } = {}) {
  changes++;
  if (!isOfBudget) {
    inHand?.abort();
    inHand = null;
  }
  clearTimeout(pause);
  pause = null;
  takeaway.offer(null);
  if (input.isEmpty()) {
    server.forget();
    return paint({});
  }
  results.showBusy();
  if (input.mayHavePages()) choices.offerPages();
  if (!isTyping) return refresh();
  pause = setTimeout(() => {
    pause = null;
    refresh();
  }, TYPING_PAUSE_MS);
}

async function refresh() {
  if (inHand || pause) return;
  const [asked, { signal }] = [changes, (inHand = new AbortController())];
  const reply = await answerTo(form(), signal);
  if (signal.aborted) return;
  inHand = null;
  if (asked === changes) paint(reply);
  else refresh();
}

async function answerTo(question, signal) {
  try {
    return await server.ask(question, signal, results.showWait);
  } catch (error) {
    if (!(error instanceof server.Failure)) throw error;
    return { error: error.message, isUnanswered: true };
  }
}

function paint(reply) {
  results.show(reply);
  results.showError(reply.error ?? "", reply.error && (() => change()));
  takeaway.offer(reply);
  if (!reply.isUnanswered) choices.show(reply);
  if (reply.budget) budget.show(reply.budget);
}

async function save(format, download) {
  const asked = changes;
  results.showError("");
  const { file, error } = await answerTo({ ...form(), save_as: format });
  if (file !== undefined) download(file);
  if (asked !== changes) return;
  if (error) results.showError(`Nothing was saved. ${error}`, () => save(format, download));
  else results.showError("");
}

const onTyping = () => change({ isTyping: true });
input.watch({ onTyping, onFiles: () => change() });
choices.watch({ onTyping, onChoice: () => change() });
budget.watch({
  onTyping: () => change({ isTyping: true, isOfBudget: true }),
  onChoice: () => change({ isOfBudget: true }),
});
takeaway.watch({ onSave: save });
byId("form").onsubmit = (event) => event.preventDefault();
addEventListener("pagehide", server.forget);
