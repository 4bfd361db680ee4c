// Lets the reader zoom and pan a drawing. It starts with all of it in view.
import { byId } from "report/dom.js";

const ZOOM_STEP = 1.4;
const MOST_ZOOM = 3;
const PIXELS_FOR_A_STEP = 120;

export class Viewport {
  #frame = byId("graph");
  #drawing = null;
  #size = null;
  #scale = 1;
  #fits = true;

  constructor() {
    byId("zoom-in").addEventListener("click", () => this.#zoom(this.#scale * ZOOM_STEP));
    byId("zoom-out").addEventListener("click", () => this.#zoom(this.#scale / ZOOM_STEP));
    byId("zoom-full").addEventListener("click", () => this.#zoom(1));
    byId("zoom-fit").addEventListener("click", () => this.#fit());
    this.#frame.addEventListener("dblclick", (event) => this.#zoom(Math.max(1, this.#scale * ZOOM_STEP), event));
    // A pinch arrives as the wheel with Ctrl. The plain wheel, the keys and a finger scroll as they always do.
    this.#frame.addEventListener("wheel", (event) => {
      if (event.ctrlKey || event.metaKey) {
        event.preventDefault();
        this.#zoom(this.#scale * ZOOM_STEP ** (-event.deltaY / PIXELS_FOR_A_STEP), event);
      }
    });
    this.#frame.addEventListener("pointermove", (event) => {
      if (event.buttons === 1 && event.pointerType === "mouse") {
        this.#frame.scrollBy(-event.movementX, -event.movementY);
      }
    });
    addEventListener("resize", () => this.#fits && this.#fit());
  }

  show(drawing, size) {
    this.#drawing = drawing;
    this.#size = size;
    this.#frame.replaceChildren(drawing);
    this.#fit();
  }

  #fittingScale() {
    const room = Number.parseFloat(getComputedStyle(this.#frame).maxHeight);
    return Math.min(1, (this.#frame.offsetWidth - 4) / this.#size.width, (room - 4) / this.#size.height);
  }

  #fit() {
    if (this.#drawing) {
      this.#zoom(0);
      this.#fits = true;
    }
  }

  /** What lies under the pointer stays there, or else what lies in the middle of the top edge. */
  #zoom(scale, pointer) {
    const frame = this.#frame.getBoundingClientRect();
    const [x, y] = pointer ? [pointer.clientX, pointer.clientY] : [frame.left + frame.width / 2, frame.top];
    const before = this.#drawing.getBoundingClientRect();
    this.#fits = false;
    this.#scale = Math.max(this.#fittingScale(), Math.min(MOST_ZOOM, scale));
    this.#drawing.setAttribute("width", this.#size.width * this.#scale);
    this.#drawing.setAttribute("height", this.#size.height * this.#scale);
    const after = this.#drawing.getBoundingClientRect();
    const growth = after.width / Math.max(1, before.width);
    this.#frame.scrollBy(after.left + (x - before.left) * growth - x, after.top + (y - before.top) * growth - y);
    byId("zoom-full").textContent = `${Math.round(100 * this.#scale)}%`;
  }
}
