// One method, pass by pass: what each changed in its IR, and the executed instructions that this saved.
import { byId, counted, element, number, readable, reveal } from "report/dom.js";

/** Unchanged lines that stay in view on either side of a change. */
const CONTEXT = 3;

const SIGNS = { gone: "−", fresh: "+", same: "" };

/** The pairs of equal lines that keep their order, by Hunt and Szymanski's longest common subsequence. */
function commonLines(before, after) {
  const positions = Map.groupBy([...after.keys()].reverse(), (j) => after[j]);
  const ends = [];
  before.forEach((line, i) => {
    for (const j of positions.get(line) ?? []) {
      const length = ends.findLastIndex((end) => end.j < j) + 1;
      ends[length] = { i, j, previous: ends[length - 1] };
    }
  });
  const pairs = [];
  for (let pair = ends.at(-1); pair; pair = pair.previous) {
    pairs.push(pair);
  }
  return pairs.reverse();
}

function differences(before, after) {
  const rows = [];
  let next = { i: 0, j: 0 };
  for (const { i, j } of [...commonLines(before, after), { i: before.length, j: after.length }]) {
    rows.push(...before.slice(next.i, i).map((line) => ({ line, kind: "gone" })));
    rows.push(...after.slice(next.j, j).map((line) => ({ line, kind: "fresh" })));
    rows.push({ line: before[i], kind: "same" });
    next = { i: i + 1, j: j + 1 };
  }
  return rows.slice(0, -1);
}

/** A saving is shown as the change in the count, so it is negative. */
function saving(tag, saved) {
  if (!saved) {
    return element(tag, "note", saved === 0 ? "0" : "?");
  }
  return element(tag, saved > 0 ? "less" : "more", `${saved > 0 ? "−" : "+"}${number(Math.abs(saved))}`);
}

/** What a place saved stands at its first changed line. Returns what no changed line accounts for. */
function chargeSavings(stage, lines) {
  const unclaimed = new Map(Object.entries(stage.savedAt));
  let rest = stage.saved;
  for (const row of stage.rows.filter(({ kind }) => kind !== "same")) {
    const place = String(lines[row.line].place);
    row.saved = unclaimed.get(place);
    unclaimed.delete(place);
    rest -= row.saved ?? 0;
  }
  return rest;
}

function stagesOf({ lines, stages }, pipeline) {
  let current = stages[0].lines;
  return stages.map((stage, i) => {
    const rows = differences(current, stage.lines ?? current);
    current = stage.lines ?? current;
    pairRewrites(rows, lines);
    // The pipeline's steps start with -O0, and then -O1, which is the IR as lifted.
    const savedInAll = pipeline[i]?.instructions - pipeline[i + 1]?.instructions;
    const shown = { ...stage, rows, savedInAll, saved: stages[i - 1]?.executed - stage.executed };
    shown.rest = chargeSavings(shown, lines);
    return shown;
  });
}

const wordsOf = (line) => readable(line.text).split(/([\s,()]+)/);

/** Where a pass has rewritten a line, the old and the new form come from one place. Each then knows the other. */
function pairRewrites(rows, lines) {
  const changed = rows.filter(({ kind, line }) => kind !== "same" && lines[line].place !== undefined);
  for (const [one, other, more] of Map.groupBy(changed, ({ line }) => lines[line].place).values()) {
    if (other && !more && one.kind !== other.kind) {
      [one.otherForm, other.otherForm] = [other.line, one.line];
    }
  }
}

function lineElement({ line, kind, saved, otherForm }, lines) {
  const kept = new Set(wordsOf(lines[otherForm ?? line]));
  const words = wordsOf(lines[line]).map((word) => (kept.has(word) ? word : element("mark", "", word)));
  const text = element("span", "text", ...words);
  const node = element("div", `row ${kind}`, element("span", "sign", SIGNS[kind] || " "), text);
  if (saved) {
    node.append(saving("strong", saved));
  }
  return node;
}

/** A long stretch without a change is folded, until the reader asks for it. */
function folded(rows, lines) {
  const isNearChange = (i) => rows.slice(Math.max(0, i - CONTEXT), i + CONTEXT + 1).some(({ kind }) => kind !== "same");
  const nodes = [];
  for (let start = 0, end = 0; start < rows.length; start = end) {
    while (end < rows.length && isNearChange(end) === isNearChange(start)) {
      end++;
    }
    const stretch = rows.slice(start, end);
    const unfolded = () => stretch.map((row) => lineElement(row, lines));
    if (isNearChange(start) || stretch.length <= 2 * CONTEXT || stretch.length === rows.length) {
      nodes.push(...unfolded());
    } else {
      const fold = element("button", "fold", `${counted(stretch.length, "unchanged line")}`);
      fold.addEventListener("click", () => fold.replaceWith(...unfolded()));
      nodes.push(fold);
    }
  }
  return nodes;
}

function explain(stage, isFirst) {
  if (isFirst) {
    return ["The SSA form before any pass."];
  } else if (Number.isNaN(stage.saved)) {
    return ["What this pass saved in this method could not be counted."];
  }
  const words = [`${stage.pass} changes the count of this code by `, saving("strong", stage.saved), ". "];
  if (stage.rest !== 0) {
    words.push("Of that, ", saving("strong", stage.rest), " is at no marked line: it comes of the moves and jumps ");
    words.push("that the new code needs, or of fewer calls of this method. ");
  }
  if (stage.pass === "inline" && stage.saved < 0) {
    words.push("The work of the inlined methods has moved here.");
  }
  return words;
}

function showStage(stage, row, isFirst, lines) {
  for (const other of byId("pass-rows").children) {
    other.setAttribute("aria-current", other === row);
  }
  byId("pass-summary").replaceChildren(...explain(stage, isFirst));
  byId("pass-listing").replaceChildren(...folded(stage.rows, lines));
  byId("pass-listing").scrollTop = 0;
  const change = byId("pass-listing").querySelector(".gone, .fresh");
  if (change) {
    reveal(change);
  }
}

function stageRow(stage, isFirst) {
  const count = (kind) => stage.rows.filter((row) => row.kind === kind).length;
  const cells = isFirst
    ? [
        element("td", ""),
        element("td", "", stage.executed === undefined ? "?" : number(stage.executed)),
        element("td", ""),
      ]
    : [
        element("td", "note", `−${count("gone")} +${count("fresh")}`),
        saving("td", stage.saved),
        saving("td", stage.savedInAll),
      ];
  return element("tr", "", element("td", "code", element("button", "", stage.pass)), ...cells);
}

function whyAbsent(method, pipeline) {
  if (pipeline.length === 0) {
    return "The passes were not measured: the engines must run to the end without differing.";
  } else if (pipeline.length <= 2) {
    return "No pass runs at this level. With -O2, this shows what each one changed and saved.";
  }
  return method.register.entries === 0
    ? "This method ran only inlined, so the passes met it in its callers."
    : "Only the busiest methods are followed through the passes. unstack translate --after shows any.";
}

/** It opens at the pass that saved most. Passes that did nothing here are only counted. */
export function showPasses(method, pipeline) {
  const { history } = method;
  byId("pass-view").hidden = !history;
  if (!history) {
    byId("passes-note").textContent = whyAbsent(method, pipeline);
    return;
  }
  const all = stagesOf(history, pipeline);
  const stages = all.filter((stage) => stage.lines || stage.saved);
  const idle = all.length - stages.length;
  byId("passes-note").textContent =
    "Each figure is the change in executed instructions, counted in a run whose pipeline stops after that pass. " +
    `${idle} of the ${all.length - 1} passes left this method as it was.`;
  const rows = stages.map((stage, i) => stageRow(stage, i === 0));
  const show = (i) => showStage(stages[i], rows[i], i === 0, history.lines);
  for (const [i, row] of rows.entries()) {
    row.addEventListener("click", () => show(i));
  }
  byId("pass-rows").replaceChildren(...rows);
  const savings = stages.map((stage, i) => (i === 0 ? Number.NEGATIVE_INFINITY : stage.saved || 0));
  show(savings.indexOf(Math.max(...savings)));
}
