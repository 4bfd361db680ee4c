// Builds the page's nodes. Whatever came from the program goes in as a text node, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const number = (value) => value.toLocaleString("en-US");

/** Machines take the colour of their family. */
export const familyOf = (machine) => (machine.startsWith("stack") ? "stack" : "register");

export const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

export const sentence = (text) => (text.startsWith("java ") ? text : text.charAt(0).toUpperCase() + text.slice(1));

/** Code spells all but ASCII as escapes. Those of characters that can be seen are shown as the characters. */
export function readable(text) {
  const escapes = (character) =>
    character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return text.replace(/((?:\\u[0-9a-f]{4})+)|\\./g, (whole, run) =>
    run ? JSON.parse(`"${run}"`).replace(/[^\p{L}\p{M}\p{N}\p{P}\p{S}]/gu, escapes) : whole,
  );
}

/** An element that says by how much the second figure differs from the first. */
export function change(tag, from, to) {
  if (from === 0 || from === to) {
    return element(tag, "", from === to ? "0%" : "–");
  }
  const percent = ((100 * Math.abs(to - from)) / from).toFixed(1);
  return to < from ? element(tag, "less", `−${percent}%`) : element(tag, "more", `+${percent}%`);
}

/** Scrolls a listing, and not the page around it, until a row is in view. */
export function reveal(row) {
  const listing = row.parentElement;
  const top = row.offsetTop - listing.scrollTop;
  if (top < 0 || top + row.offsetHeight > listing.clientHeight) {
    listing.scrollTop = row.offsetTop - listing.clientHeight / 3;
  }
}
