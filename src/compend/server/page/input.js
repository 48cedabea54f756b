// The text and the files. They live only in this tab, so leaving it is warned of.

import { byId } from "./elements.js";

const MAX_BYTES = Number(byId("form").dataset.maxBytes);
const MEDIA = { image: "a picture", audio: "a recording", video: "a video" };

const [text, picker] = ["text", "picker"].map(byId);
const files = new Map(); // each name's contents, in base 64
let changed;

// Changes whenever the text or the files do.
export let version = 0;

export function isEmpty() {
  return !text.value.trim() && !files.size;
}

export function contents() {
  return { text: text.value.toWellFormed(), files: Array.from(files, ([name, data]) => ({ name, data })) };
}

// By their names alone. The server knows better, once it has read them.
export function mayHavePages() {
  return [...files.keys()].some((name) => /\.(pdf|pptx)$/i.test(name));
}

export function watch({ onTyping, onFiles }) {
  changed = onFiles;
  text.oninput = () => {
    version++;
    refuse([]);
    onTyping();
  };
}

function refuse(reasons) {
  byId("not-added").textContent = reasons.join("\n");
}

function base64Of(file) {
  // Some formats of text are registered as media, as captions can be.
  const medium = /\.(srt|vtt|sbv)$/i.test(file.name) ? null : MEDIA[file.type.split("/")[0]];
  const largest = Math.floor((MAX_BYTES * 3) / 4); // base 64 spends four bytes on three
  return new Promise((resolve, reject) => {
    if (medium) return reject(`it is ${medium}, and only text can be summarized.`);
    if (file.size > largest) return reject(`it is past this server's limit of ${largest.toLocaleString("en")} bytes.`);
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject("it cannot be read. If it is a folder, add its files.");
    reader.readAsDataURL(file);
  });
}

async function add(offered) {
  const outcomes = await Promise.allSettled(offered.map(base64Of));
  const reasons = [];
  outcomes.forEach(({ value, reason }, index) => {
    const { name } = offered[index];
    if (reason) reasons.push(`${name} was not added: ${reason}`);
    else files.set(freeName(name), value);
  });
  if (reasons.length < offered.length) filesChanged();
  refuse(reasons);
}

// Files from two folders can share a name. The extension stays last, since it gives the format.
function freeName(name) {
  let free = name;
  for (let copy = 2; files.has(free); copy++) free = `(${copy}) ${name}`;
  return free;
}

function itemFor(name) {
  const item = document.createElement("li");
  const button = item.appendChild(document.createElement("button"));
  Object.assign(button, { type: "button", textContent: name, ariaLabel: `Remove ${name}` });
  button.onclick = () => {
    files.delete(name);
    refuse([]);
    filesChanged();
    byId("choose").focus();
  };
  return item;
}

function filesChanged() {
  version++;
  byId("files").replaceChildren(...Array.from(files.keys(), itemFor));
  changed();
}

// A picture or a link from another page is only an address, which the browser would go to.
function isFileOrAddress({ types }) {
  return types.includes("Files") || types.includes("text/uri-list");
}

byId("choose").onclick = () => picker.click();
picker.onchange = () => {
  add([...picker.files]);
  picker.value = "";
};
text.onpaste = ({ clipboardData }) => {
  // A spreadsheet offers a picture of its cells too.
  if (!clipboardData.getData("text/plain") && clipboardData.files.length) add([...clipboardData.files]);
};
document.ondragover = (event) => {
  if (!isFileOrAddress(event.dataTransfer)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
};
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = (event) => {
  document.body.classList.remove("dropping");
  if (!isFileOrAddress(event.dataTransfer)) return;
  event.preventDefault();
  if (event.dataTransfer.files.length) add([...event.dataTransfer.files]);
  else refuse(["A picture or a link cannot be summarized. Paste the text itself, or add its file."]);
};
addEventListener("beforeunload", (event) => {
  if (!isEmpty()) event.preventDefault();
});
