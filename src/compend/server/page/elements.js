export function byId(id) {
  return document.getElementById(id);
}

export function announce(words) {
  byId("status").textContent = words;
}
