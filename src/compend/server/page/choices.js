// The fields under the text. The server says which apply to it, and makes the likely choices.

import { byId } from "./elements.js";

const [column, group, kind, query, pages, layout, mask] =
  ["column", "group", "kind", "query", "pages", "layout", "mask"].map(byId);

let picked = {}; // the columns that the user chose, and not the server

export function values() {
  return {
    column: picked.column || null,
    group_by: picked.group ?? null,
    pages: pages.value.trim() || null,
    options: {
      kind: kind.value || null,
      query: query.value.trim().toWellFormed() || null,
      mask: mask.value,
      by_section: layout.value === "sections",
    },
  };
}

export function watch({ onTyping, onChoice }) {
  for (const field of [query, pages, byId("key")]) field?.addEventListener("input", onTyping);
  for (const list of [kind, layout, mask]) list.onchange = onChoice;
  for (const list of [column, group]) {
    list.onchange = () => {
      picked[list.id] = list.value;
      onChoice();
    };
  }
}

// At once, since a file may be too long for the server to read whole.
export function offerPages() {
  offer(pages, true);
}

export function show(reply) {
  const columns = reply.columns ?? [];
  if (!columns.length) picked = {};
  if (!reply.has_pages) pages.value = "";
  fill(column, columns, reply.column, reply.column ? null : "Each table's own");
  fill(group, columns.filter((name) => name !== reply.column), reply.group_by, "All rows together");
  offer(column, columns.length > 1);
  offer(group, reply.can_group && group.length > 1);
  offer(pages, reply.has_pages);
  offer(layout, reply.has_sections);
  const found = [...kind.options].find((option) => option.value === reply.kind);
  kind.options[0].text = found ? `${found.text} (auto)` : "Automatic";
}

function offer(control, applies) {
  control.closest("label").hidden = !applies;
}

function fill(list, names, chosen, blank) {
  // A table with no header has numbers for names.
  const options = names.map((name) => new Option(/^\d{1,3}$/.test(name) ? `Column ${name}` : name, name));
  list.replaceChildren(...(blank ? [new Option(blank, "")] : []), ...options);
  list.value = chosen ?? "";
}
