// The server escapes and marks up the results. This only sends the form and shows the reply.

const SLIDER_ENDS = { words: 300, chars: 1500, sentences: 15 };
const TYPING_PAUSE_MS = 300;

const [form, text, picker, slider, amount, unit, results] =
  ["form", "text", "picker", "slider", "amount", "unit", "results"].map(byId);

const files = new Map(); // each name's contents, in base 64
let budgetIsChosen = false; // until it is, the server picks one that suits the text
let isWaiting = false;
let isStale = false;
let typingTimer;

function byId(id) {
  return document.getElementById(id);
}

function request() {
  const valueOf = (id) => byId(id).value.trim() || null;
  const options = {
    kind: valueOf("kind"),
    query: valueOf("query"),
    mask: valueOf("mask"),
    by_section: valueOf("layout") === "sections",
  };
  if (budgetIsChosen) options[unit.value] = Math.max(1, Math.round(amount.value));
  return {
    text: text.value.toWellFormed(),
    files: Array.from(files, ([name, data]) => ({ name, data })),
    column: valueOf("column"),
    group_by: valueOf("group"),
    pages: valueOf("pages"),
    options,
  };
}

async function summarize() {
  if (!text.value.trim() && !files.size) return {};
  const headers = { "Content-Type": "application/json" };
  if (byId("key")) headers.Authorization = `Bearer ${byId("key").value.trim()}`;
  try {
    const response = await fetch("page", { method: "POST", headers, body: JSON.stringify(request()) });
    return await response.json();
  } catch {
    return { error: "The server did not answer. Is compend serve still running?" };
  }
}

// One request at a time: a dragged slider must not fill the server's queue.
async function refresh() {
  isStale = true;
  if (isWaiting) return;
  isWaiting = true;
  results.ariaBusy = "true";
  while (isStale) {
    isStale = false;
    show(await summarize());
  }
  results.ariaBusy = "false";
  isWaiting = false;
}

function show(reply) {
  results.innerHTML = reply.html ?? "";
  byId("error").textContent = reply.error ?? "";
  byId("warnings").textContent = reply.warnings?.join("\n") ?? "";
  byId("status").textContent = results.querySelector(".summary small, .unmatched")?.textContent ?? "";
  if (reply.html && !budgetIsChosen) {
    unit.value = reply.unit;
    showBudget(reply.budget);
  }
}

function showBudget(value) {
  slider.max = Math.max(SLIDER_ENDS[unit.value], 2 * value);
  slider.value = amount.value = value;
}

function chooseBudget() {
  budgetIsChosen = true;
  refresh();
}

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. If it is a folder, add its files.`));
    reader.readAsDataURL(file);
  });
}

async function addFiles(added) {
  const largest = Math.floor((form.dataset.maxBytes * 3) / 4); // base 64 spends four bytes on three
  try {
    const contents = await Promise.all(added.map((file) => {
      if (file.size <= largest) return base64Of(file);
      throw new Error(`${file.name} is past this server's limit of ${largest.toLocaleString("en")} bytes.`);
    }));
    added.forEach((file, index) => files.set(freeName(file.name), contents[index]));
    filesChanged();
  } catch (error) {
    byId("not-added").textContent = `${error.message} No file was added.`;
  }
}

// Files from two folders can share a name. The extension stays last, since it gives the format.
function freeName(name) {
  let free = name;
  for (let copy = 2; files.has(free); copy++) free = `(${copy}) ${name}`;
  return free;
}

function filesChanged() {
  byId("not-added").textContent = "";
  byId("files").replaceChildren(...Array.from(files.keys(), (name) => {
    const item = document.createElement("li");
    const button = item.appendChild(document.createElement("button"));
    Object.assign(button, { type: "button", textContent: name, ariaLabel: `Remove ${name}` });
    button.onclick = () => {
      files.delete(name);
      filesChanged();
      byId("choose").focus();
    };
    return item;
  }));
  refresh();
}

form.onsubmit = (event) => event.preventDefault();
form.oninput = (event) => {
  if (event.target === picker) return;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(refresh, TYPING_PAUSE_MS);
};
slider.oninput = () => {
  amount.value = slider.value;
  chooseBudget();
};
amount.oninput = () => {
  if (!amount.value) return;
  showBudget(amount.value);
  chooseBudget();
};
unit.onchange = () => {
  showBudget(SLIDER_ENDS[unit.value] / 3);
  chooseBudget();
};

byId("choose").onclick = () => picker.click();
picker.onchange = () => {
  addFiles([...picker.files]);
  picker.value = "";
};
document.ondragover = (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
};
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = (event) => {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  addFiles([...event.dataTransfer.files]);
};
