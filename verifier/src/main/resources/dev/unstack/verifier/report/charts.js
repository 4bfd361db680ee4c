// The tradeoff, drawn with ECharts.
import { byId, change, element, familyOf, number } from "report/dom.js";

const TILES = [
  ["Instructions executed", ["instructions"]],
  ["Code size in bytes", ["codeBytes"]],
  ["Bytes fetched", ["fetchedBytes"]],
  ["Frame reads and writes", ["frameReads", "frameWrites"]],
];

const style = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

const compact = (value) =>
  value < 100_000 ? number(value) : value.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/** The options are a function, since their colours follow the reader's colour scheme. */
function draw(container, description, options) {
  container.setAttribute("role", "img");
  container.setAttribute("aria-label", description);
  const chart = globalThis.echarts.init(container, null, { renderer: "svg" });
  const textStyle = () => ({ color: style("faint"), fontFamily: getComputedStyle(document.body).fontFamily });
  const paint = () => chart.setOption({ animation: false, textStyle: textStyle(), ...options() });
  paint();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", paint);
  new ResizeObserver(() => chart.resize()).observe(container);
}

/** Axes for horizontal bars that carry their own figures, with room for the longest on the right. */
function axes(names, longestLabel, top = 0) {
  return {
    grid: { left: 12, right: 12 + 7.5 * longestLabel.length, top, bottom: 0, containLabel: true },
    xAxis: { type: "value", show: false, max: "dataMax", axisLabel: { show: false } },
    yAxis: {
      type: "category",
      data: names,
      inverse: true,
      axisLine: { show: false },
      axisTick: { show: false },
      axisLabel: { interval: 0, width: 170, overflow: "truncate" },
    },
  };
}

function bars(data, colour, label) {
  return {
    type: "bar",
    data,
    silent: true,
    barMaxWidth: 14,
    itemStyle: { color: style(colour), borderRadius: 2 },
    label: { show: true, position: "right", color: style("ink"), formatter: label },
  };
}

const coloured = (value, colour) => ({ value, itemStyle: { color: style(colour) } });

/** The first two machines are the stack and the register machine, whose change is the headline. */
function drawTiles(machines, figures) {
  const tiles = TILES.map(([title, keys]) => {
    const parts = figures.filter((row) => keys.includes(row.key));
    const values = machines.map((_, i) => parts.reduce((sum, part) => sum + part.values[i], 0));
    const headline = change("div", values[0], values[1]);
    headline.classList.add("change");
    const chart = element("div", "chart");
    chart.style.minHeight = `${22 * machines.length}px`;
    byId("tiles").append(element("div", "card", element("h3", "", title), headline, chart));
    return { title, values, chart };
  });
  for (const { title, values, chart } of tiles) {
    draw(chart, `${title}: ${machines.map((name, i) => `${name} ${number(values[i])}`).join(", ")}`, () => ({
      ...axes(machines, number(Math.max(...values))),
      series: bars(
        values.map((value, i) => coloured(value, familyOf(machines[i]))),
        "ink",
        (bar) => number(bar.value),
      ),
    }));
  }
}

/** Steps that saved nothing are named in the note, which keeps the chart short. */
function drawPasses(steps, onStack) {
  if (steps.length === 0) {
    byId("pass-note").textContent = "Not measured: the engines must run to the end without differing.";
    return;
  }
  const all = [{ name: "bytecode", instructions: onStack }, ...steps];
  const rows = all.map((step, i) => ({ ...step, removed: i && all[i - 1].instructions - step.instructions }));
  const shown = rows.filter((row, i) => i < 3 || row.removed !== 0);
  const idle = rows.length - shown.length;
  const rest =
    idle === 0 ? "" : ` ${idle} of the ${rows.length - 3} passes left the count as it was, and are not drawn.`;
  byId("pass-note").textContent = `Instructions executed when the pipeline stops after each step.${rest}`;
  const labels = shown.map(({ instructions, removed }) =>
    removed === 0
      ? compact(instructions)
      : `${compact(instructions)} (${removed > 0 ? "−" : "+"}${compact(Math.abs(removed))})`,
  );
  byId("pass-chart").style.height = `${Math.max(220, 22 * shown.length)}px`;
  draw(byId("pass-chart"), shown.map((row, i) => `${row.name}: ${labels[i]}`).join(", "), () => ({
    ...axes(
      shown.map((row) => row.name),
      labels[1] + labels[0],
    ),
    series: bars(
      shown.map((row, i) => coloured(row.instructions, i === 0 ? "stack" : "register")),
      "register",
      (bar) => labels[bar.dataIndex],
    ),
  }));
}

function drawMix(kinds) {
  const description = kinds.map((kind) => `${kind.key}: stack ${kind.values[0]}, register ${kind.values[1]}`);
  draw(byId("mix-chart"), description.join("; "), () => ({
    ...axes(
      kinds.map((kind) => kind.key),
      "99,999",
      26,
    ),
    legend: { right: 0, selectedMode: false, itemWidth: 12, itemHeight: 12, textStyle: { color: style("faint") } },
    series: ["stack", "register"].map((side, i) => ({
      ...bars(
        kinds.map((kind) => kind.values[i]),
        side,
        (bar) => compact(bar.value),
      ),
      name: side,
      barGap: "10%",
      barCategoryGap: "24%",
    })),
  }));
}

export function drawCharts({ machines, figures, pipeline }) {
  const [onStack, onRegisters] = figures.find((row) => row.key === "instructions").values;
  const isCounted = onStack > 0 && onRegisters > 0;
  byId("uncounted").hidden = isCounted;
  for (const part of ["scope", "breakdown", "figures"]) {
    byId(part).hidden = !isCounted;
  }
  if (isCounted) {
    drawTiles(machines, figures);
    drawPasses(pipeline, onStack);
    drawMix(figures.filter((row) => row.group === "MIX"));
  }
}
