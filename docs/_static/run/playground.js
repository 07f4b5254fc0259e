// The playground's controls. They only rewrite the settings at the top of a program, and run it.
import { addOutput, element } from "./output.js";
import * as python from "./python.js";

class Playground {
  constructor(box) {
    Object.assign(this, { box, running: false, stale: false });
    this.settings = JSON.parse(box.dataset.settings);
    this.form = box.querySelector("form");
    this.outputs = box.querySelector(".outputs");
    this.status = this.form.querySelector("[role=status]");
    this.sliders = [...this.form.querySelectorAll("[type=range]")];
    for (const slider of this.sliders) slider.oninput = () => this.slide(slider);
    this.form.onreset = (event) => this.reset(event);
    if (this.form.elements.group) this.allowPoints();
    this.showSettings();
    this.form.hidden = false;
  }

  slide(slider) {
    const value = "log" in slider.dataset ? (10 ** slider.value).toPrecision(2) : slider.value;
    this.settings[slider.name] = Number(value);
    this.update();
  }

  reset(event) {
    event.preventDefault();
    this.settings = JSON.parse(this.box.dataset.settings);
    this.update();
  }

  allowPoints() {
    const { x1, x2 } = this.form.elements;
    this.box.classList.add("placing");
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.toggle([x1.valueAsNumber, x2.valueAsNumber], 0.05);
    };
    this.outputs.onclick = (event) => {
      const point = dataCoordinates(event);
      if (point) this.toggle(point, 0.25);
    };
  }

  /** Remove the point that is within reach of this one, or else add this one. */
  toggle([x1, x2], reach) {
    const groups = [...this.form.elements.group].map((radio) => this.settings[radio.value]);
    const isNear = ([a, b]) => Math.hypot(a - x1, b - x2) <= reach;
    const group = groups.find((points) => points.some(isNear));
    if (group?.length === 1) {
      this.status.textContent = "Each class needs at least one point.";
      return;
    }
    if (group) group.splice(group.findIndex(isNear), 1);
    else this.settings[this.form.elements.group.value].push([x1, x2].map(toTenths));
    this.update();
  }

  showSettings() {
    for (const slider of this.sliders) {
      const value = this.settings[slider.name];
      slider.value = "log" in slider.dataset ? Math.log10(value) : value;
      slider.ariaValueText = slider.nextElementSibling.textContent = value;
    }
    const lines = Object.entries(this.settings).map(
      ([name, value]) => `${name} = ${JSON.stringify(value).replaceAll(",", ", ")}\n`,
    );
    this.box.querySelector(".settings pre").textContent = lines.join("");
    return lines.join("");
  }

  /** A slider moves faster than Python draws, so only its latest position is run. */
  async update() {
    this.showSettings();
    this.stale = true;
    if (this.running) return;
    this.running = this.outputs.ariaBusy = true;
    try {
      while (this.stale) await this.draw();
      this.status.textContent = "";
    } catch (error) {
      this.status.textContent = error.message;
    }
    this.running = this.outputs.ariaBusy = false;
  }

  async draw() {
    this.stale = false;
    const drawn = element("div");
    await python.run(
      { code: this.showSettings() + this.box.dataset.code, keepGoing: false, earlier: [] },
      {
        onStatus: (text) => (this.status.textContent = text),
        onOutput: (kind, text) => addOutput(drawn, kind, text),
      },
    );
    this.outputs.replaceChildren(...drawn.children);
  }
}

const toTenths = (value) => Math.round(10 * value) / 10;

/** Where a click fell, on the axes of an ngml figure; nothing if it fell outside them. */
function dataCoordinates({ target, clientX, clientY }) {
  const svg = target.closest("svg[data-area]");
  if (!svg) return null;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  const [left, top, right, bottom] = svg.dataset.area.split(" ").map(Number);
  const [xmin, xmax, ymin, ymax] = svg.dataset.range.split(" ").map(Number);
  if (x < left || x > right || y < top || y > bottom) return null;
  return [
    xmin + ((x - left) / (right - left)) * (xmax - xmin),
    ymin + ((bottom - y) / (bottom - top)) * (ymax - ymin),
  ];
}

for (const box of document.querySelectorAll(".playground")) new Playground(box);
