// Copying and saving. The server writes each format, as the command does.

import { announce, byId } from "./elements.js";

const COPIED_MS = 2000;

const [controls, copy, save, formats] = ["takeaway", "copy", "save", "formats"].map(byId);
let cited = "";

// With no reply, there is nothing to take: what is shown, if anything, is about to be replaced.
export function offer(reply) {
  cited = reply?.cited ?? "";
  controls.disabled = !reply?.html;
  showMenu(false);
}

export function watch({ onSave }) {
  for (const button of formats.children) {
    button.onclick = () => {
      showMenu(false);
      save.focus();
      onSave(button.value, (text) => download(text, button.dataset.extension));
    };
  }
}

function download(text, extension) {
  const name = `summary.${extension}`;
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
  announce(`Saved as ${name}`);
}

function showMenu(isOpen) {
  formats.hidden = !isOpen;
  save.ariaExpanded = String(isOpen);
}

// Unlike navigator.clipboard, this works over plain HTTP too.
function copyByCommand() {
  let isCopied = false;
  const fill = (event) => {
    event.clipboardData.setData("text/plain", cited);
    event.preventDefault();
    isCopied = true;
  };
  getSelection().removeAllRanges(); // nothing is copied while the caret is in the key's field
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}

copy.onclick = async () => {
  const isCopied = await (navigator.clipboard?.writeText(cited).then(() => true, copyByCommand) ?? copyByCommand());
  copy.textContent = isCopied ? "Copied" : "Not copied";
  announce(isCopied ? "Copied, with citations" : "The browser did not allow copying. Select the text, or save it.");
  setTimeout(() => (copy.textContent = "Copy"), COPIED_MS);
};
save.onclick = () => showMenu(formats.hidden);
save.parentElement.onkeydown = ({ key }) => {
  if (key !== "Escape") return;
  showMenu(false);
  save.focus();
};
for (const type of ["click", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (!save.parentElement.contains(target)) showMenu(false);
  });
}
