// The table of methods, which sorts and searches.
import { byId, change, counted, element, familyOf, number } from "report/dom.js";
import { matcher } from "report/search.js";

/** More rows than this make typing in the search box slow. */
const MAX_ROWS = 500;

const figure = (title, className, key) => ({
  title,
  className,
  key,
  cell: (method) => element("td", "", number(key(method))),
});

function nameCell(method) {
  const cell = element(
    "td",
    "code",
    element("button", "", method.name, element("span", "note code", method.parameters)),
  );
  cell.title = method.id;
  return cell;
}

/** An inlined instruction counts for the method that it came from, so a row compares like with like. */
const COLUMNS = [
  { title: "Method", className: "", key: (method) => method.name, cell: nameCell, ascends: true },
  figure("Calls", "", (method) => method.stack.entries),
  figure("Stack instructions", "stack", (method) => method.stack.instructions),
  figure("Register instructions", "register", (method) => method.register.instructions),
  {
    title: "Change",
    className: "",
    key: (method) => method.register.instructions / Math.max(1, method.stack.instructions),
    cell: (method) => change("td", method.stack.instructions, method.register.instructions),
    ascends: true,
  },
  figure("Stack bytes", "stack", (method) => method.stack.codeBytes),
  figure("Register bytes", "register", (method) => method.register.codeBytes),
];

const columnOf = (machine) => figure(machine, familyOf(machine), (method) => method.others[machine]);

export class MethodTable {
  #methods;
  #columns;
  #onSelect;
  #column = COLUMNS[2];
  #ascending = false;
  #selected = null;
  #rows = new Map();

  constructor(methods, machines, onSelect) {
    this.#methods = methods;
    this.#onSelect = onSelect;
    this.#columns = [...COLUMNS, ...machines.slice(2).map(columnOf)];
    byId("method-headings").append(...this.#columns.map((column) => this.#heading(column)));
    byId("search").addEventListener("input", () => this.#draw());
    this.#draw();
  }

  mark(method) {
    this.#rows.get(this.#selected)?.removeAttribute("aria-current");
    this.#rows.get(method)?.setAttribute("aria-current", "true");
    this.#selected = method;
  }

  #heading(column) {
    const button = element("button", "", column.title);
    button.addEventListener("click", () => {
      this.#ascending = column === this.#column ? !this.#ascending : Boolean(column.ascends);
      this.#column = column;
      this.#draw();
    });
    return element("th", column.className, button);
  }

  #row(method) {
    const row = element("tr", "", ...this.#columns.map((column) => column.cell(method)));
    row.setAttribute("aria-current", method === this.#selected);
    row.addEventListener("click", () => this.#onSelect(method));
    return row;
  }

  #draw() {
    const found = this.#methods.filter(matcher(byId("search").value));
    const { key } = this.#column;
    const direction = this.#ascending ? 1 : -1;
    found.sort((a, b) => direction * (Number(key(a) > key(b)) - Number(key(a) < key(b))));

    this.#rows = new Map(found.slice(0, MAX_ROWS).map((method) => [method, this.#row(method)]));
    byId("method-rows").replaceChildren(...this.#rows.values());
    byId("method-table").scrollTop = 0;
    const total = counted(this.#methods.length, "method");
    const matches = found.length === this.#methods.length ? total : `${number(found.length)} of ${total}`;
    byId("method-count").textContent =
      found.length > MAX_ROWS ? `${matches}; the first ${MAX_ROWS} are shown` : matches;
    const order = this.#ascending ? "ascending" : "descending";
    this.#columns.forEach((column, i) => {
      byId("method-headings").children[i].setAttribute("aria-sort", column === this.#column ? order : "none");
    });
  }
}
