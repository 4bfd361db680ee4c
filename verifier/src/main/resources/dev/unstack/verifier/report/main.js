// Reads the report's data, whose shape ReportData.java gives, and fills in the page.
import { drawCharts } from "report/charts.js";
import { byId, element, readable, sentence } from "report/dom.js";
import { showFigures } from "report/figures.js";
import { showInlining, showMethod } from "report/listing.js";
import { showPasses } from "report/passes.js";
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

/** Engines also agree on a program that fails at once, and that must not look like a success. */
function showFailure({ exitCode, exception }) {
  byId("failure").hidden = false;
  byId("verdict").classList.add("muted");
  byId("ending").hidden = false;
  byId("ending").textContent = exception ? "crashed" : `exit status ${exitCode}`;
  byId("failure-title").textContent = exception
    ? "The program crashed, with an uncaught exception"
    : `The program ended with exit status ${exitCode}`;
  byId("failure-trace").textContent = exception ?? "";
}

function showFindings(findings) {
  byId("divergence").hidden = findings.length === 0;
  for (const { summary, values, listings } of findings) {
    const pairs = Object.entries(values).flatMap(([name, value]) => [
      element("dt", "note", name),
      element("dd", "code", readable(value)),
    ]);
    byId("divergence-findings").append(element("p", "", sentence(summary)), element("dl", "", ...pairs));
    const folded = Object.entries(listings).map(([title, text]) =>
      element("details", "", element("summary", "", title), element("pre", "", readable(text))),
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

const ADDRESS = "#method=";

const addressOf = (method) => ADDRESS + encodeURIComponent(method.id.toWellFormed());

/** Each method has an address, and the table comes before it in the history. */
function openFromTable(method) {
  if (location.hash !== "#methods") {
    history.pushState(null, "", "#methods");
  }
  location.hash = addressOf(method);
}

function followAddress(methods, show) {
  const sameAddress = (one, other) => new URLSearchParams(one).toString() === new URLSearchParams(other).toString();
  const follow = () => {
    const method =
      location.hash.startsWith(ADDRESS) && methods.find((each) => sameAddress(addressOf(each), location.hash));
    if (method) {
      show(method);
      byId("method").scrollIntoView();
    } else if (location.hash === "#methods") {
      byId("method-bar").scrollIntoView();
    }
  };
  addEventListener("hashchange", follow);
  follow();
}

function showMethods({ machines, methods, pipeline, recording, divergence }) {
  const byName = new Map(methods.map((method) => [method.id, method]));
  const stepper = new Stepper(recording, byName);
  let firstMoment = -1;
  const table = new MethodTable(methods, machines, openFromTable);
  const show = (method) => {
    table.mark(method);
    showMethod(method, divergence);
    showPasses(method, pipeline);
    showInlining(method, methods, (caller) => location.assign(addressOf(caller)));
    firstMoment = stepper.find(method.id);
    byId("step-method").disabled = firstMoment < 0;
    byId("step-method").title =
      firstMoment < 0 ? "It does not run in the recorded steps. Try unstack trace --method." : "";
  };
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
    show(diverging ?? busiest);
  }
  if (divergence?.moment !== undefined) {
    stepper.goTo(divergence.moment);
  }
  followAddress(methods, show);
}

const report = JSON.parse(byId("data").textContent);
showVerdict(report);
if (report.failure) {
  showFailure(report.failure);
}
showFindings(report.findings);
showOutcomes(report.outcomes);
showOmissions(report.omissions);
showFigures(report);
drawCharts(report);
showMethods(report);
