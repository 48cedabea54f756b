// The slider, the box and the unit.

import { byId } from "./elements.js";

const SLIDER_ENDS = { words: 300, chars: 1500, sentences: 15 };

const [slider, box, unit, automatic] = ["slider", "amount", "unit", "automatic"].map(byId);
let chosen = null; // until there is one, the server picks a budget that suits the text

export function values() {
  return chosen === null ? {} : { [unit.value]: chosen };
}

export function watch({ onTyping, onChoice }) {
  slider.oninput = () => {
    choose(Number(slider.value));
    write(chosen);
    onChoice();
  };
  box.oninput = () => {
    if (box.value === "") return; // it is about to be typed in, and must keep its unit
    choose(Math.min(Math.max(1, Math.floor(box.value)), box.max));
    onTyping();
  };
  box.onblur = () => write(chosen ?? slider.value);
  unit.onchange = () => {
    choose(SLIDER_ENDS[unit.value] / 3);
    slider.max = SLIDER_ENDS[unit.value];
    show({ unit: unit.value, amount: chosen });
    onChoice();
  };
  automatic.onclick = () => {
    choose(chosen === null ? Number(slider.value) : null);
    onChoice();
  };
}

// What was used, which is not always what was typed.
export function show(used) {
  unit.value = used.unit;
  // Its scale must not change under a hand that is dragging it.
  if (chosen === null || used.amount !== Number(slider.value)) {
    slider.max = Math.max(SLIDER_ENDS[used.unit], used.amount, Math.min(2 * used.amount, box.max));
  }
  slider.value = box.placeholder = used.amount;
  // A box that was just emptied is about to be typed in. Its placeholder shows the budget.
  if (box.value !== "" || document.activeElement !== box) write(used.amount);
}

function choose(amount) {
  chosen = amount;
  automatic.ariaPressed = String(chosen === null);
}

// Only if it differs, since writing moves the caret.
function write(amount) {
  if (box.value !== String(amount)) box.value = amount;
}
