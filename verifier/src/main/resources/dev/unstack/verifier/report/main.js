// Reads the report's data, whose shape ReportData.java gives, and fills in the page.
import { drawCharts } from "report/charts.js";
import { byId, element, sentence } from "report/dom.js";
import { showFigures } from "report/figures.js";
import { showInlining, showMethod } from "report/listing.js";
import { Stepper } from "report/stepper.js";
import { MethodTable } from "report/table.js";

function showVerdict({ program, level, verdict, reason }) {
  document.title = `${program}: ${verdict} · Unstack`;
  byId("program").textContent = program;
  byId("verdict").textContent = verdict;
  byId("verdict").classList.add(verdict);
  byId("reason").textContent = `${sentence(reason)}.`;
  for (const label of document.querySelectorAll(".level")) {
    label.textContent = level;
  }
}

function showFindings(findings) {
  byId("divergence").hidden = findings.length === 0;
  for (const { summary, values, listings } of findings) {
    const pairs = Object.entries(values).flatMap(([name, value]) => [
      element("dt", "note", name),
      element("dd", "code", value),
    ]);
    byId("divergence-findings").append(element("p", "", sentence(summary)), element("dl", "", ...pairs));
    const folded = Object.entries(listings).map(([title, text]) =>
      element("details", "", element("summary", "", title), element("pre", "", text)),
    );
    byId("divergence-findings").append(element("div", "pair", ...folded));
  }
}

function showOutcomes(outcomes) {
  for (const { engines, exitCode, output, error } of outcomes) {
    const card = element(
      "div",
      "card",
      element("h3", "", sentence(engines)),
      element("p", "note", `Exit status ${exitCode}`),
    );
    for (const [title, text] of Object.entries({ "Standard output": output, "Standard error": error })) {
      if (text !== "") {
        card.append(element("h4", "", title), element("pre", "", text));
      }
    }
    byId("outcomes").append(card);
  }
}

function showOmissions(omissions) {
  byId("omissions").hidden = omissions.length === 0;
  byId("omission-list").append(...omissions.map((omission) => element("li", "", omission)));
}

function showMethods({ machines, methods, recording, divergence }) {
  const byName = new Map(methods.map((method) => [method.id, method]));
  const stepper = new Stepper(recording, byName);
  let firstMoment = -1;
  const table = new MethodTable(methods, machines, (method) => {
    showMethod(method, divergence);
    showInlining(method, methods, (caller) => table.select(caller));
    firstMoment = stepper.find(method.id);
    byId("step-method").disabled = firstMoment < 0;
    byId("step-method").title =
      firstMoment < 0 ? "It does not run in the recorded steps. Try unstack trace --method." : "";
  });
  byId("step-method").addEventListener("click", () => {
    stepper.goTo(firstMoment);
    byId("stepper").scrollIntoView();
    byId("forward").focus({ preventScroll: true });
  });

  const diverging = byName.get(divergence?.method);
  if (diverging) {
    // The code at fault belongs with the finding, at the top of the page.
    byId("divergence").after(byId("methods"), byId("stepper"));
    byId("methods").prepend(byId("method"));
  }
  byId("methods").hidden = methods.length === 0;
  if (methods.length > 0) {
    const busiest = methods.reduce((best, next) =>
      next.register.instructions > best.register.instructions ? next : best,
    );
    table.select(diverging ?? busiest);
  }
  if (divergence?.moment !== undefined) {
    stepper.goTo(divergence.moment);
  }
}

const report = JSON.parse(byId("data").textContent);
showVerdict(report);
showFindings(report.findings);
showOutcomes(report.outcomes);
showOmissions(report.omissions);
showMethods(report);
showFigures(report);
drawCharts(report);
