// The table of every figure on every machine, and what those figures cover.
import { byId, change, element, familyOf, number } from "report/dom.js";

function cell(machine, value, reference) {
  const node = element("td", familyOf(machine), number(value));
  if (reference !== undefined) {
    node.append(" ", change("small", reference, value));
  }
  return node;
}

function showRanking([headings, ...rows]) {
  const row = (tag, cells) => element("tr", "", ...cells.map((text) => element(tag, "", text)));
  const body = element("tbody", "", ...rows.map((cells) => row("td", cells)));
  const table = element("table", "", element("thead", "", row("th", headings)), body);
  byId("rankings").append(element("div", "card", element("div", "table", table)));
}

export function showFigures({ machines, figures, groupHeadings, encoding, notCounted, notices, rankings }) {
  byId("notices").append(...notices.map((notice) => element("p", "card", notice)));
  rankings.forEach(showRanking);
  byId("scope").textContent = `Sizes are in the encoding \u2018${encoding}\u2019. Not counted: ${notCounted}.`;
  byId("figure-headings").append(
    element("th", "", "Figure"),
    ...machines.map((machine) => element("th", familyOf(machine), machine)),
  );
  figures.forEach(({ label, group, values, isPercentage }, index) => {
    if (index > 0 && group !== figures[index - 1].group) {
      const heading = element("td", "note", groupHeadings[group]);
      heading.colSpan = machines.length + 1;
      byId("figure-rows").append(element("tr", "", heading));
    }
    const cells = values.map((value, i) => cell(machines[i], value, i === 0 || isPercentage ? undefined : values[0]));
    byId("figure-rows").append(element("tr", "", element("td", "", label), ...cells));
  });
}
