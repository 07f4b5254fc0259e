// The fields for one part of a practice problem's answer: a number, a matrix, a size or a choice.
// Each kind has a box, an entry to get and set, in the form that Problem.check takes, and a text.
import { element } from "./output.js";

let count = 0; // for names that are unique on the page

function textInput(properties = {}) {
  const input = element("input", { type: "text", spellcheck: false, ...properties });
  for (const name of ["autocomplete", "autocapitalize", "autocorrect"]) {
    input.setAttribute(name, "off");
  }
  input.enterKeyHint = "go";
  return input;
}

const asText = (entry) => (typeof entry === "string" ? entry : "");

class Field {
  constructor(label) {
    this.label = label;
    this.sign = element("span", { className: "sign", role: "img" });
    this.box = element("div", { className: "part" });
  }

  /** Lay out inputs that belong together, under the part's label. */
  group(role, className, ...content) {
    const name = element("span", { className: "name", ariaHidden: true }, this.label);
    const group = element("div", { role, className, ariaLabel: this.label }, ...content);
    this.box.append(name, group, this.sign);
  }

  get inputs() {
    return [...this.box.querySelectorAll("input")];
  }

  /** The inputs that a fault points to. */
  inputsAt() {
    return this.inputs;
  }

  /** Show how a check went, or with null, nothing. An answer that is unreadable is not marked. */
  mark(result) {
    const faults = result?.faults.filter(({ label }) => label === this.label) ?? [];
    const faulty = faults.flatMap(({ cell }) => this.inputsAt(cell));
    for (const input of this.inputs) input.ariaInvalid = faulty.includes(input) || null;
    const isMarked = Boolean(result) && result.status !== "unreadable";
    this.sign.hidden = !isMarked;
    this.sign.textContent = faults.length ? "✗" : "✓";
    this.sign.ariaLabel = `${this.label} is ${faults.length ? "wrong" : "right"}`;
    this.sign.classList.toggle("solved", !faults.length);
  }
}

class NumberField extends Field {
  constructor({ label }) {
    super(label);
    this.input = textInput({ id: `field-${++count}` });
    const name = element("label", { className: "name", htmlFor: this.input.id }, label);
    this.box.append(name, this.input, this.sign);
  }

  get entry() {
    return this.input.value;
  }

  set entry(entry) {
    this.input.value = asText(entry);
  }

  get text() {
    return this.entry;
  }
}

class MatrixField extends Field {
  constructor({ label, shape: [height, width] }) {
    super(label);
    const cell = (i, j) => textInput({ ariaLabel: `${label}, row ${i + 1}, column ${j + 1}` });
    const row = (i) => Array.from({ length: width }, (_, j) => cell(i, j));
    this.rows = Array.from({ length: height }, (_, i) => row(i));
    this.group("group", "grid", ...this.rows.map((inputs) => element("div", {}, ...inputs)));
  }

  inputsAt(cell) {
    return cell ? [this.rows[cell[0]]?.[cell[1]]] : this.inputs;
  }

  get entry() {
    return this.rows.map((row) => row.map((input) => input.value));
  }

  set entry(entry) {
    for (const [i, row] of this.rows.entries()) {
      for (const [j, input] of row.entries()) input.value = asText(entry?.[i]?.[j]);
    }
  }

  get text() {
    if (this.inputs.every((input) => !input.value)) return "";
    return `[${this.entry.map((row) => row.join(", ")).join("; ")}]`;
  }
}

class SizeField extends Field {
  constructor({ label, may_be_none: mayBeNone }) {
    super(label);
    const side = (name) => textInput({ ariaLabel: `${label}, ${name}`, inputMode: "numeric" });
    this.sides = [side("rows"), side("columns")];
    this.none = element("input", { type: "checkbox", ariaLabel: `${label}, none` });
    const none = element("label", { className: "option", hidden: !mayBeNone }, this.none, "none");
    this.group("group", "size", this.sides[0], "×", this.sides[1], none);
    // A size and "none" rule each other out.
    this.none.addEventListener("input", () => this.none.checked && (this.entry = "none"));
    for (const input of this.sides) {
      input.addEventListener("input", () => (this.none.checked = false));
    }
  }

  get entry() {
    return this.none.checked ? "none" : this.sides.map((input) => input.value);
  }

  set entry(entry) {
    this.none.checked = entry === "none";
    this.sides.forEach((input, k) => (input.value = Array.isArray(entry) ? asText(entry[k]) : ""));
  }

  get text() {
    if (this.none.checked) return "none";
    return this.entry.some(Boolean) ? this.entry.join("×") : "";
  }
}

class ChoiceField extends Field {
  constructor({ label, choices }) {
    super(label);
    const name = `field-${++count}`;
    const option = (value) => {
      const radio = element("input", { type: "radio", name, value });
      return element("label", { className: "option" }, radio, value);
    };
    this.group("radiogroup", "choices", ...choices.map(option));
  }

  get entry() {
    return this.inputs.find((radio) => radio.checked)?.value ?? "";
  }

  set entry(entry) {
    for (const radio of this.inputs) radio.checked = radio.value === entry;
  }

  get text() {
    return this.entry;
  }
}

const KINDS = { number: NumberField, matrix: MatrixField, size: SizeField, choice: ChoiceField };

/** The field for a blank, as problems.py describes one. */
export const fieldFor = (blank) => new KINDS[blank.kind](blank);
