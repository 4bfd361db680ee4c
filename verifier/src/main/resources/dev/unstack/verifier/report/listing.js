// One method in its four forms, side by side. Pointing at a row lights up its counterparts.
import { byId, counted, element, number, readable, reveal } from "report/dom.js";
import { drawGraph } from "report/graph.js";

const FORMS = [
  { key: "source", title: "Source", className: "" },
  { key: "bytecode", title: "Bytecode", className: "stack" },
  { key: "ssa", title: "SSA", className: "", absent: "This method could not be translated." },
  { key: "registers", title: "Register code", className: "register", absent: "This method could not be translated." },
];

/** The golden angle, which keeps the colours of neighbouring lines apart. */
const HUE_STEP = 137.5;

const LEGEND =
  "Point at a line to light up its counterparts. A faded bytecode needs no register instruction; italics are inlined.";

const MAX_CALLERS = 6;

/** Source is shown as it was written. */
export function rowElement(row, isSource = false) {
  const spelt = isSource ? String : readable;
  const node = element(
    "div",
    "row",
    element("span", "at", row.at ?? ""),
    element("span", "text", spelt(row.brief ?? row.text)),
    element("span", "count", row.count ? `×${number(row.count)}` : ""),
  );
  node.title = spelt(row.text.trim()) + (row.inlinedFrom ? `\ninlined from ${row.inlinedFrom}` : "");
  node.classList.toggle("inlined", Boolean(row.inlinedFrom));
  return node;
}

/** Rows are counterparts if they stem from one bytecode, and near each other if they stem from one source line. */
function light(pointed, links) {
  const revealed = new Set([pointed?.node.parentElement]);
  const sameLine = (row) => row.line !== undefined && row.line === pointed?.row.line;
  const sameOffset = (row) => row.offset !== undefined && row.offset === pointed?.row.offset;
  for (const { node, row, isSource } of links.rows) {
    node.classList.toggle("near", sameLine(row));
    node.classList.toggle("lit", sameOffset(row) || (sameLine(row) && (isSource || pointed.isSource)));
  }
  for (const className of ["lit", "near"]) {
    for (const { node } of links.rows) {
      if (node.classList.contains(className) && !revealed.has(node.parentElement)) {
        revealed.add(node.parentElement);
        reveal(node);
      }
    }
  }
  for (const { node, rows } of links.blocks) {
    node.classList.toggle("lit", rows.some(pointed?.isSource ? sameLine : sameOffset));
  }
}

/** The arrow keys move through a listing that has the focus, as the pointer would. Past its ends they scroll. */
function followKeys(body, own, links) {
  let position = -1;
  body.tabIndex = 0;
  body.addEventListener("keydown", (event) => {
    const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (move && own[position + move]) {
      event.preventDefault();
      position += move;
      light(own[position], links);
      reveal(own[position].node);
    }
  });
}

function column(form, listing, links) {
  const surviving = new Set(listing.registers.map((row) => row.offset));
  const lines = new Set(listing.bytecode.map((row) => row.line));
  const isSource = form.key === "source";
  const own = listing[form.key].map((row) => ({ row, node: rowElement(row, isSource), isSource }));
  for (const link of own) {
    const { row, node } = link;
    if (row.line !== undefined && lines.has(row.line)) {
      node.classList.add("banded");
      node.style.setProperty("--hue", (row.line * HUE_STEP) % 360);
    }
    node.classList.toggle("removed", form.key === "bytecode" && row.at !== undefined && !surviving.has(row.offset));
    node.addEventListener("pointerenter", () => light(link, links));
    links.rows.push(link);
  }
  const body = element("div", "listing code", ...own.map((link) => link.node));
  body.id = `${form.key}-listing`;
  // A finger leaves the screen after every tap, and what it lit should stay.
  body.addEventListener("pointerleave", (event) => event.pointerType === "touch" || light(null, links));
  followKeys(body, own, links);
  if (own.length === 0) {
    body.append(element("p", "note", form.absent));
  }
  const size = form.className && ` · ${counted(own.filter(({ row }) => row.at !== undefined).length, "instruction")}`;
  return element("div", `column ${form.className}`, element("h4", "", form.title + size), body);
}

function markDivergence(divergence, links) {
  for (const { node, row, isSource } of links.rows) {
    if (isSource ? row.line === divergence.line : row.offset !== undefined && row.offset === divergence.offset) {
      node.classList.add("diverges");
      reveal(node);
    }
  }
}

/** Says why a method's register code has no counts, and offers the methods in which its instructions ran. */
export function showInlining(method, methods, select) {
  const holds = (other) => other.listing?.registers.some((row) => row.inlinedFrom === method.id && row.count);
  const buttons = methods
    .filter(holds)
    .slice(0, MAX_CALLERS)
    .map((caller) => {
      const button = element("button", "code", caller.name);
      button.addEventListener("click", () => select(caller));
      return button;
    });
  const calls = method.register.entries === 0 ? "Every call" : "Some calls";
  const note = element("span", "", `${calls} of this method ran inlined, as part of the caller.`);
  byId("inlining").hidden = method.register.entries >= method.stack.entries;
  byId("inlining").replaceChildren(note, ...buttons);
}

export function showMethod(method, divergence) {
  const { listing } = method;
  byId("method").hidden = false;
  byId("method-name").textContent = method.id;
  byId("graph-part").hidden = !listing;
  if (!listing) {
    byId("method-note").textContent = "Its code is left out of this report. unstack translate --method lists it.";
    byId("columns").replaceChildren();
    return;
  }
  const hasSource = listing.source.length > 0;
  byId("method-note").textContent = hasSource ? LEGEND : `${LEGEND} No source was found for this class.`;
  byId("columns").classList.toggle("sourceless", !hasSource);
  const forms = FORMS.filter((form) => hasSource || form.key !== "source");
  const links = { rows: [], blocks: [] };
  byId("columns").replaceChildren(...forms.map((form) => column(form, listing, links)));
  links.blocks = drawGraph(listing);
  if (divergence?.method === method.id) {
    markDivergence(divergence, links);
  }
}
