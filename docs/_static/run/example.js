// The edit-and-run control under each example. What an editor shows is what runs: first each
// example above it, as it now stands, and then its own code.
import * as kept from "./kept.js";
import { addOutput, element, say } from "./output.js";
import * as python from "./python.js";

const NOT_KEPT = "This browser will not keep your edits. Copy any that you want before you leave.";

/** Any example of the page, even one that cannot be edited. */
class Example {
  constructor(box, place) {
    Object.assign(this, { box, place, original: box.dataset.code, editing: false });
    this.note = element("p", { className: "note", hidden: true });
    box.append(this.note);
  }

  get code() {
    return this.original;
  }

  get earlier() {
    return all.slice(0, this.place);
  }

  get request() {
    const expected = this.box.dataset.raises?.split(" ") ?? []; // it shows these on purpose
    return { code: this.code, original: this.original, expected };
  }

  /** Why what this example shows is out of date, if it is. */
  staleness() {
    const isBuiltOn = this.box.querySelector(":scope > .output, .highlight :is(.go, .gr)");
    const isStale = isBuiltOn && this.earlier.some(isEdited);
    return isStale ? "Out of date: this is the book's output, without your edits above." : "";
  }

  markIfStale() {
    const reason = this.staleness();
    this.box.classList.toggle("stale", Boolean(reason));
    this.note.hidden = !reason;
    say(this.note, reason);
  }

  /** Words for this example that lead to it. */
  link() {
    const heading = this.box.closest("section").querySelector("h1, h2, h3, h4");
    const onclick = (event) => {
      event.preventDefault();
      this.box.closest("details")?.setAttribute("open", "");
      this.box.scrollIntoView({ block: "center" });
      this.editor?.focus({ preventScroll: true });
    };
    const kind = this.box.querySelector(".highlight") ? "An example" : "The code of a figure";
    const words = `${kind} under “${heading.textContent.replace(/¶$/, "")}”`;
    return element("a", { href: "#", onclick }, words);
  }
}

class Editor extends Example {
  constructor(box, place, identity, record) {
    super(box, place);
    Object.assign(this, { identity, record, running: false, ranOn: null, setAside: null });
    this.editor = element("textarea", { spellcheck: false, wrap: "off", autocapitalize: "off" });
    this.editor.ariaLabel = "Python code. Control and Enter runs it.";
    this.editor.oninput = () => this.edited();
    this.editor.onkeydown = (event) => this.press(event);
    this.go = button("", () => (this.running ? python.stop() : this.run()));
    this.step = button("Step through", () => this.running || this.run({ stepping: true }));
    this.back = button("", () => (this.editing ? this.reset() : this.undoReset()));
    this.badge = element("span", { className: "solved" }, "✓ Solved");
    this.status = element("span", { role: "status" });
    this.warning = element("p", { className: "note", hidden: true }, NOT_KEPT);
    this.outputs = element("div", { className: "live" });
    const controls = [this.go, this.step, this.back, this.badge, this.status];
    const bar = element("div", { className: "controls" }, ...controls);
    box.firstElementChild.after(this.editor, bar, this.warning, this.note, this.outputs);
    if (record?.reset) this.setAside = record;
    else if (record) this.restore(record);
    this.show();
  }

  get code() {
    return this.editing ? this.editor.value : this.original;
  }

  restore({ code, solved, original = this.original }) {
    Object.assign(this, { editing: true, solved, setAside: null });
    this.editor.value = code;
    this.box.closest("details")?.setAttribute("open", "");
    const hasChanged = original !== this.original;
    const change = hasChanged ? " The book's version has changed since: Reset shows it." : "";
    say(this.status, `Your edit, kept from before.${change}`);
  }

  show() {
    this.box.classList.toggle("editing", this.editing);
    this.editor.hidden = !this.editing;
    this.editor.rows = this.code.split("\n").length;
    this.go.textContent = this.running ? "Stop" : this.editing ? "Run" : "Edit and run";
    this.step.hidden = !this.editing;
    this.step.ariaDisabled = this.running;
    this.back.textContent = this.editing ? "Reset" : "Undo reset";
    this.back.hidden = !this.editing && !this.setAside;
    this.badge.hidden = !this.solved;
  }

  staleness() {
    if (!this.editing) return super.staleness();
    if (!this.ranOn || !this.outputs.firstChild) return "";
    const changed = this.ranOn.findLastIndex((code, place) => code !== all[place].code);
    if (changed < 0) return "";
    const what = changed === this.place ? "the code" : "an example above";
    return `Out of date: ${what} has changed since this ran.`;
  }

  edited() {
    Object.assign(this, { solved: false, setAside: null });
    if (!this.running) say(this.status, "");
    this.save();
    refresh();
  }

  save() {
    const work = this.setAside ?? (isEdited(this) ? this : null);
    if (work) {
      const { code, solved = false } = work;
      const reset = work === this.setAside;
      const record = kept.keep(this.identity, { code, solved, reset }, this.record);
      this.record = record ?? this.record;
      this.warning.hidden = Boolean(record);
    } else if (this.record) {
      kept.discard(this.record);
      this.record = null;
    }
    if (this.identity.exercise) kept.load();
  }

  press(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) {
      if (!this.running) this.run();
      return;
    }
    const line = this.editor.value.slice(0, this.editor.selectionStart).split("\n").at(-1);
    const indent = line.match(/^ */)[0] + (line.endsWith(":") ? "    " : "");
    document.execCommand("insertText", false, `\n${indent}`); // so that it can be undone
  }

  async run({ stepping = false } = {}) {
    if (!this.editing) this.editor.value = this.original;
    this.editing = this.running = true;
    this.ranOn = [...this.earlier, this].map(({ code }) => code);
    this.outputs.replaceChildren();
    refresh();
    const outcome = await this.execute(stepping).catch((error) => error.message);
    this.running = false;
    say(this.status, this.editing ? outcome : "");
    refresh();
  }

  async execute(stepping) {
    const [code, ranFirst] = [this.code, describe(this.earlier)];
    const { finished, faults } = await python.run(
      { examples: [...this.earlier, this].map(({ request }) => request), stepping },
      {
        onStatus: (text) => say(this.status, text),
        onRunning: (place) => this.sayRunning(all[place]),
        onOutput: (kind, text) => addOutput(this.outputs, kind, text),
      },
    );
    const hasOutput = this.outputs.firstChild;
    this.outputs.prepend(...faults.map(([place, error]) => faultOf(all[place], error)));
    if (this.identity.exercise && !stepping && this.code === code) this.mark();
    if (faults.length) return `An example above failed. This one ${finished ? "ran" : "did too"}.`;
    const outcome = finished ? "Done" : "Ended with an error";
    return `${outcome}${ranFirst}.${hasOutput ? "" : " It has nothing to show."}`;
  }

  sayRunning(example) {
    if (example === this) say(this.status, "Running…");
    else this.status.replaceChildren(example.link(), " is running first…");
  }

  mark() {
    const verdicts = [...this.outputs.querySelectorAll(".output-right")];
    this.solved = verdicts.some(({ textContent }) => textContent.includes(this.identity.exercise));
    this.save();
  }

  reset() {
    if (this.running) python.stop();
    if (isEdited(this)) this.setAside = { code: this.code, solved: this.solved };
    this.editing = this.solved = false;
    this.outputs.replaceChildren();
    say(this.status, "");
    this.save();
    refresh();
    this.go.focus();
  }

  undoReset() {
    this.restore(this.setAside);
    this.save();
    refresh();
  }
}

const isEdited = (example) => example.code !== example.original;

/** The second half of a double click is ignored, as by then the button means the opposite. */
function button(label, action) {
  const node = element("button", { type: "button" }, label);
  node.addEventListener("click", (event) => event.detail < 2 && action());
  node.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  return node;
}

function describe(earlier) {
  if (!earlier.length) return "";
  const edits = earlier.filter(isEdited).length;
  const which = earlier.length > 1 ? `the ${earlier.length} examples` : "the example";
  return `, after ${which} above${edits ? ` (${edits} edited)` : ""}`;
}

function faultOf(example, error) {
  const words = " ends in an error, so its variables are not set.\n";
  const text = element("pre", {}, example.link(), words, error);
  return element("div", { className: "output output-warning fault" }, text);
}

function refresh() {
  for (const example of all) {
    example.show?.();
    example.markIfStale();
  }
}

/** Work is never dropped unasked, even if the book has lost its example. */
function showStray(record) {
  const box = element("div", { className: "stray" });
  const discard = button("Discard", () => {
    kept.discard(record);
    box.remove();
  });
  box.append(
    element("p", {}, "You wrote this in an example that the book no longer has:"),
    element("div", { className: "output output-text" }, element("pre", {}, record.code)),
    element("div", { className: "controls" }, discard),
  );
  document.querySelector("article").append(box);
}

const { homes, strays } = await kept.atStart;
const all = [...document.querySelectorAll(".example")].map((box, place) => {
  const identity = kept.examples.find(({ id }) => id === box.dataset.key);
  return identity ? new Editor(box, place, identity, homes.get(identity)) : new Example(box, place);
});
strays.forEach(showStray);
refresh();

// Another tab may have edited this page. Typing here must not then bring back an older text.
async function catchUp() {
  const { homes } = await kept.load();
  for (const example of all) {
    const record = homes.get(example.identity);
    if (!record || record.time === example.record?.time) continue;
    example.record = record;
    if (!record.reset) example.restore(record);
  }
  refresh();
}
addEventListener("storage", catchUp);
addEventListener("pageshow", (event) => event.persisted && catchUp());
