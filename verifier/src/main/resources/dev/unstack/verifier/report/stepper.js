// Plays the two recorded runs side by side. A moment is the number of steps that each machine has taken.
import { byId, counted, element, readable, reveal } from "report/dom.js";
import { rowElement } from "report/listing.js";

const PLAY_INTERVAL_MS = 450;

const MACHINES = [
  {
    key: "stack",
    title: "Stack machine",
    form: "bytecode",
    parts: { locals: "Local slots", operands: "Operand stack, top on the right" },
  },
  { key: "register", title: "Register machine", form: "registers", parts: { registers: "Registers" } },
];

const EMPTY = {
  locals: { mark: "–", meaning: "a local slot with no value yet" },
  registers: { mark: "†", meaning: "a dead register: nothing reads it before it is next written" },
};

function slotElement(slot, earlier, part) {
  const label = [slot.place ?? slot.index, slot.name, slot.type].filter((word) => word !== undefined).join(" ");
  const isEmpty = slot.type === undefined;
  const value = isEmpty ? EMPTY[part].mark : readable(slot.value ?? "");
  const node = element("div", "slot code", element("div", "name", label), element("div", "value", value));
  node.title = isEmpty ? EMPTY[part].meaning : value;
  node.classList.toggle("empty", isEmpty);
  node.classList.toggle("changed", slot.value !== undefined && earlier !== undefined && earlier?.value !== slot.value);
  return node;
}

export class Stepper {
  #recording;
  #methods;
  #position = 0;
  #timer = null;

  /** The methods are a map by id, to find listings in. */
  constructor(recording, methods) {
    this.#recording = recording;
    this.#methods = methods;
    const isEmpty = recording.moments.length === 0;
    byId("player").hidden = isEmpty;
    byId("stepper-note").textContent = isEmpty
      ? "No steps were recorded."
      : "Each frame is shown after its instruction. In the player, ← and → step, Home and End jump, and P plays.";
    if (!isEmpty) {
      byId("position").max = recording.moments.length - 1;
      const marks = Object.values(EMPTY).map(({ mark, meaning }) => `${mark} is ${meaning}.`);
      byId("stepper-legend").textContent =
        `${marks.join(" ")} An object, such as int[3]#2, has one number on both machines.`;
      this.#listen();
      this.goTo(0);
    }
  }

  /** The first moment at which the stack machine is in a method, or -1. */
  find(methodId) {
    const { moments, stack } = this.#recording;
    return moments.findIndex((moment) => stack[moment.stack - 1]?.method === methodId);
  }

  goTo(position) {
    const { moments } = this.#recording;
    this.#position = Math.max(0, Math.min(moments.length - 1, position));
    byId("position").value = this.#position;
    const now = moments[this.#position];
    for (const machine of MACHINES) {
      const waits = now[machine.key] === (moments[this.#position - 1]?.[machine.key] ?? 0);
      this.#drawMachine(machine, now[machine.key], waits);
    }
    const step = this.#recording.stack[Math.max(0, now.stack - 1)];
    const source = this.#methods.get(step?.method)?.listing?.source.find((row) => row.line === step.line);
    const line = step?.line === undefined ? "" : `line ${step.line}`;
    byId("current-line").textContent = source ? `${line}:  ${source.text.trim()}` : line;
  }

  #listen() {
    const actions = {
      first: () => this.#jump(0),
      back: () => this.#jump(this.#position - 1),
      play: () => this.#setPlaying(this.#timer === null),
      forward: () => this.#jump(this.#position + 1),
      last: () => this.#jump(Number.POSITIVE_INFINITY),
    };
    for (const [id, action] of Object.entries(actions)) {
      byId(id).addEventListener("click", action);
    }
    byId("position").addEventListener("input", (event) => this.#jump(event.target.valueAsNumber));
    const keys = { ArrowLeft: "back", ArrowRight: "forward", p: "play", Home: "first", End: "last" };
    byId("player").addEventListener("keydown", (event) => {
      const action = actions[keys[event.key]];
      if (action && !(event.altKey || event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        action();
      }
    });
  }

  #jump(position) {
    this.#setPlaying(false);
    this.goTo(position);
  }

  #setPlaying(plays) {
    const isAtEnd = () => this.#position === this.#recording.moments.length - 1;
    const advance = () => (isAtEnd() ? this.#setPlaying(false) : this.goTo(this.#position + 1));
    if (plays && isAtEnd()) {
      this.goTo(0);
    }
    clearInterval(this.#timer);
    this.#timer = plays ? setInterval(advance, PLAY_INTERVAL_MS) : null;
    byId("play").textContent = plays ? "Pause" : "Play";
  }

  #drawMachine(machine, taken, waits) {
    const panel = byId(`${machine.key}-machine`);
    const steps = this.#recording[machine.key];
    const step = steps[taken - 1];
    const total = counted(this.#recording[`${machine.key}Skipped`] + taken, "step");
    const heading = element("div", "bar", element("h3", "", machine.title), element("strong", "taken", total));
    panel.classList.toggle("waiting", waits);
    if (!step) {
      const coming = steps.length === 0 ? [] : [this.#listing(machine, steps[0], false)];
      panel.replaceChildren(heading, element("p", "calls", "Nothing to do yet."), ...coming);
      return;
    }
    const scrolled = panel.querySelector(".listing")?.scrollTop ?? 0;
    const listing = this.#listing(machine, step, true);
    const calls = element("p", "calls code", `${step.thread}: ${step.calls.join(" ‹ ")}`);
    panel.replaceChildren(heading, calls, listing, element("p", "event code", readable(step.event ?? "")));
    listing.scrollTop = scrolled;
    reveal(listing.querySelector(".current"));

    const before = waits ? undefined : steps.slice(0, taken - 1).findLast((other) => other.frame === step.frame);
    for (const [part, title] of Object.entries(machine.parts)) {
      const isHandedOn = part === "operands" && step.resumesWith !== undefined;
      const slots = isHandedOn
        ? step.resumesWith.map((slot, i, all) => slotElement(slot, i === all.length - 1 ? null : undefined, part))
        : step[part].map((slot, i) => slotElement(slot, before && (before[part][i] ?? null), part));
      const heading = isHandedOn ? `Operand stack of ${steps[taken]?.calls[0] ?? "the frame"}, which goes on` : title;
      panel.append(element("h4", "", heading), element("div", `slots ${part}`, ...slots));
    }
  }

  /** Without the method's listing, the instruction stands alone. */
  #listing(machine, step, isTaken) {
    const known = this.#methods.get(step.method)?.listing?.[machine.form] ?? [];
    const fits = known.some((row) => row.at === step.pc && row.text === step.instruction);
    const rows = (fits ? known : [{ at: step.pc, text: step.instruction }]).map((row) => {
      const node = rowElement({ ...row, count: 0 });
      node.classList.toggle("current", isTaken && row.at === step.pc);
      return node;
    });
    return element("div", "listing code", ...rows);
  }
}
