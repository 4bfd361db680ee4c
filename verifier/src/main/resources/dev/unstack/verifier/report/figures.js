// The table of every figure on every machine, and what those figures cover.
import { byId, change, element, familyOf, number } from "report/dom.js";

function cell(machine, value, reference) {
  const node = element("td", familyOf(machine), number(value));
  if (reference !== undefined) {
    node.append(" ", change("small", reference, value));
  }
  return node;
}

export function showFigures({ machines, figures, groupHeadings, encoding, notCounted }) {
  byId("scope").textContent = `Sizes are in the encoding \u2018${encoding}\u2019. Not counted: ${notCounted}.`;
  byId("figure-headings").append(
    element("th", "", "Figure"),
    ...machines.map((machine) => element("th", familyOf(machine), machine)),
  );
  figures.forEach(({ label, group, values }, index) => {
    if (index > 0 && group !== figures[index - 1].group) {
      const heading = element("td", "note", groupHeadings[group]);
      heading.colSpan = machines.length + 1;
      byId("figure-rows").append(element("tr", "", heading));
    }
    const cells = values.map((value, i) => cell(machines[i], value, i === 0 ? undefined : values[0]));
    byId("figure-rows").append(element("tr", "", element("td", "", label), ...cells));
  });
}
