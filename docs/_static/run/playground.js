// The playground's controls. They only rewrite the settings at the top of a program, and run it.
import * as link from "./link.js";
import { addOutput, element, say } from "./output.js";
import * as page from "./page.js";
import * as python from "./python.js";

const REACH = { mouse: 10, touch: 18 }; // pixels on the screen within which a tap is on a point
const ENDLESS = "Still running. If a loop never ends, press “Stop using them here”.";

class Playground {
  constructor(box) {
    Object.assign(this, { box, running: false, past: [], notice: "" });
    this.defaults = JSON.parse(box.dataset.settings);
    this.settings = this.committed = this.drawn = this.defaults; // replaced, and never changed
    this.edits = this.drawnOn = []; // the reader's edits to the source, if they are in use here
    this.form = box.querySelector("form");
    this.outputs = box.querySelector(".outputs");
    this.status = box.querySelector("[role=status]");
    this.sliders = [...this.form.querySelectorAll("[type=range]")];
    this.groups = [...(this.form.elements.group ?? [])].map((radio) => radio.value);
    this.limits = Object.fromEntries(this.sliders.map((slider) => [slider.name, limitsOf(slider)]));
    this.lastStep = Number(box.dataset.end);
    for (const slider of this.sliders) {
      slider.oninput = () => this.slide(slider);
      slider.onchange = () => this.commit(this.settings);
    }
    this.form.onsubmit = (event) => event.preventDefault();
    this.form.elements.undo.onclick = () => this.undo();
    this.form.elements.reset.onclick = () => this.commit(this.defaults);
    if (this.groups.length) this.allowPoints();
    this.form.hidden = false;
    box.classList.add("live-controls");
    this.followLink();
    addEventListener("popstate", () => this.followLink());
    page.views.push({ show: () => this.followEdits() });
  }

  followEdits() {
    if (link.same(this.edits, page.edits())) return;
    this.edits = page.edits();
    this.show(this.settings);
  }

  get isDrawn() {
    return link.same([this.settings, this.edits], [this.drawn, this.drawnOn]);
  }

  /** At its right end, a slider of steps means all of them, however many the next fit takes. */
  slide(slider) {
    const meansAll = "toEnd" in slider.dataset && slider.value === slider.max;
    const value = meansAll ? this.limits[slider.name].most : valueOf(slider);
    this.show({ ...this.settings, [slider.name]: value });
  }

  followLink() {
    try {
      this.committed = link.read(this.defaults, this.limits);
      this.show(this.committed);
    } catch (error) {
      this.committed = this.defaults;
      this.show(this.defaults, `This link cannot be used: ${error.message}.`);
    }
  }

  /** A change that is complete: it can be undone, and the address holds it. */
  commit(settings) {
    if (!link.same(settings, this.committed)) this.past.push(this.committed);
    this.committed = settings;
    this.show(settings);
    link.write(settings, this.defaults, this.box.closest("section").id);
  }

  undo() {
    if (this.past.length) this.committed = this.past.pop();
    this.commit(this.committed);
  }

  allowPoints() {
    const { x1, x2, add, clear } = this.form.elements;
    this.box.classList.add("placing");
    const none = Object.fromEntries(this.groups.map((name) => [name, []]));
    const toEnd = this.sliders.filter(({ dataset }) => "toEnd" in dataset);
    const allSteps = Object.fromEntries(toEnd.map(({ name }) => [name, this.defaults[name]]));
    clear.onclick = () => this.commit({ ...this.settings, ...none, ...allSteps });
    add.onclick = () => {
      const a = x1.valueAsNumber;
      const b = x2.valueAsNumber;
      if (!x1.reportValidity() || !x2.reportValidity()) return;
      this.toggle([a, b], (point) => Math.hypot(point[0] - a, point[1] - b), 0.05);
    };
    x1.onkeydown = x2.onkeydown = (event) => {
      if (event.key === "Enter") add.click();
    };
    let pointer = "mouse"; // not every browser tells this with the click
    this.outputs.onpointerdown = (event) => (pointer = event.pointerType);
    this.outputs.onclick = ({ target, clientX, clientY }) => {
      const svg = target.closest("svg[data-area]");
      if (!svg) return;
      const toScreen = screenMatrix(svg);
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
      const distance = (point) => {
        const seen = new DOMPoint(...point).matrixTransform(toScreen);
        return Math.hypot(seen.x - clientX, seen.y - clientY);
      };
      this.toggle([x, y], distance, REACH[pointer] ?? REACH.touch);
    };
  }

  /** Remove the nearest point if it is within reach, or else add this one. */
  toggle(place, distance, reach) {
    const points = this.groups.flatMap((name) => this.settings[name]);
    const [nearest] = points.sort((a, b) => distance(a) - distance(b));
    const isOnPoint = nearest && distance(nearest) <= reach;
    const owner = this.groups.find((name) => this.settings[name].includes(nearest));
    const name = isOnPoint ? owner : this.form.elements.group.value;
    const group = this.settings[name];
    if (isOnPoint) {
      this.commit({ ...this.settings, [name]: group.filter((point) => point !== nearest) });
    } else if (group.length >= link.MOST_POINTS) {
      say(this.status, `A class can have ${link.MOST_POINTS} points at most.`);
    } else if (place.every((a) => a >= 0 && a <= 10)) {
      this.commit({ ...this.settings, [name]: [...group, place.map(toTenths)] });
    }
  }

  /** A slider moves faster than Python draws, so only its latest position is run. */
  async show(settings, notice = "") {
    Object.assign(this, { settings, notice });
    this.showControls();
    if (this.running) return;
    this.running = this.outputs.ariaBusy = true;
    let fault = null;
    while (!this.isDrawn && !fault) {
      const { edits } = this;
      fault = await this.draw(this.settings, edits).catch((error) => edits === this.edits && error);
    }
    say(this.status, fault?.message ?? this.notice);
    this.outputs.classList.toggle("stale", !this.isDrawn);
    this.running = this.outputs.ariaBusy = false;
  }

  showControls() {
    for (const slider of this.sliders) {
      let value = this.settings[slider.name];
      if ("toEnd" in slider.dataset) {
        slider.max = this.lastStep;
        value = Math.min(value, this.lastStep);
      }
      slider.value = "log" in slider.dataset ? Math.log10(value) : value;
      slider.ariaValueText = slider.nextElementSibling.textContent = value;
    }
    this.form.elements.undo.ariaDisabled = !this.past.length;
    this.box.querySelector(".settings pre").textContent = asPython(this.settings);
  }

  async draw(settings, edits) {
    const isFit = this.groups.every((name) => settings[name].length);
    const blank = `from book.blank import points_alone\npoints_alone(${this.groups})`;
    const code = asPython(settings) + (isFit ? this.box.dataset.code : blank);
    const drawn = element("div");
    const { answer, broken } = await python.run(
      { examples: [{ code }], edits, ask: "globals().get('last_step')" },
      {
        onStatus: (text) => {
          say(this.status, text);
          this.outputs.classList.add("stale");
        },
        onStart: () => say(this.status, ""),
        onSlow: () => edits.length && say(this.status, ENDLESS),
        onOutput: (kind, text) => addOutput(drawn, kind, text),
      },
    );
    if (broken) throw new Error(broken);
    this.outputs.replaceChildren(...drawn.children);
    this.outputs.classList.remove("stale");
    Object.assign(this, { drawn: settings, drawnOn: edits, lastStep: answer ?? 0 });
    this.showControls();
  }
}

const toTenths = (value) => Math.round(10 * value) / 10;

function valueOf({ dataset, value }) {
  return Number("log" in dataset ? (10 ** value).toPrecision(2) : value);
}

function limitsOf({ dataset, min, max, step }) {
  const [least, most] = [min, max].map((value) => valueOf({ dataset, value }));
  return { least, most, whole: step === "1" };
}

function asPython(settings) {
  const write = (value) => JSON.stringify(value).replaceAll(",", ", ");
  const lines = Object.entries(settings).map(([name, value]) => `${name} = ${write(value)}\n`);
  return lines.join("");
}

/** From the axes of an ngml figure to pixels on the screen. */
function screenMatrix(svg) {
  const [left, top, right, bottom] = svg.dataset.area.split(" ").map(Number);
  const [xmin, xmax, ymin, ymax] = svg.dataset.range.split(" ").map(Number);
  const { a, b, c, d, e, f } = svg.getScreenCTM();
  return new DOMMatrix([a, b, c, d, e, f])
    .translate(left, bottom)
    .scale((right - left) / (xmax - xmin), (top - bottom) / (ymax - ymin))
    .translate(-xmin, -ymin);
}

for (const box of document.querySelectorAll(".playground")) new Playground(box);
