// The edit-and-run control under each example. What an editor shows is what runs: the library with
// the page's edits, then each example above, as it now stands, and then its own code. Exercises are
// the exception: they run on the library without any edit.
import { Draft } from "./draft.js";
import { button } from "./button.js";
import { addOutput, element, say } from "./output.js";
import * as page from "./page.js";
import * as python from "./python.js";

/** Any example of the page, even one that cannot be edited. */
export class Example {
  constructor(box) {
    Object.assign(this, { box, original: box.dataset.code, alone: "alone" in box.dataset });
    this.ranOn = null; // what it last ran on, if it shows that run in the place of the book's
    this.note = element("p", { className: "note", hidden: true });
    this.outputs = element("div", { className: "live" });
    box.append(this.note, this.outputs);
    // A line of the book's output takes its line break along, so that it can be hidden whole.
    for (const line of box.querySelectorAll(".highlight :is(.go, .gr, .gt)")) {
      const next = line.nextSibling;
      if (next?.data?.startsWith("\n")) line.append(next.splitText(1).previousSibling);
    }
  }

  get code() {
    return this.original;
  }

  get isEdited() {
    return this.code !== this.original;
  }

  get earlier() {
    const above = page.examples.slice(0, page.examples.indexOf(this));
    return this.alone ? [] : above.filter(({ alone }) => !alone);
  }

  /** Those above whose edits put this one out of date. Each exercise is a task on its own. */
  get buildsOn() {
    return this.earlier.filter(({ box }) => !("unedited" in box.dataset));
  }

  get edits() {
    return "unedited" in this.box.dataset ? [] : page.edits();
  }

  get request() {
    const expected = this.box.dataset.raises?.split(" ") ?? []; // it shows these on purpose
    return { code: this.code, original: this.original, expected, alone: this.alone };
  }

  /** All that its output depends on, each part under its name. */
  get inputs() {
    return {
      "the code": this.code,
      "an example above": JSON.stringify(this.buildsOn.map(({ code }) => code)),
      "the source": JSON.stringify(this.edits),
    };
  }

  startRun() {
    this.ranOn = this.inputs;
    this.outputs.replaceChildren();
  }

  /** Why what this example shows is out of date, if it is. */
  staleness() {
    if (this.ranOn) {
      const { inputs } = this;
      const changed = Object.keys(inputs).find((part) => inputs[part] !== this.ranOn[part]);
      return changed && this.outputs.firstChild ? `${changed} has changed since this ran` : "";
    }
    const isBuiltOn = this.box.querySelector(":scope > .output, .highlight :is(.go, .gr)");
    const hasEdits = this.buildsOn.some(({ isEdited }) => isEdited) || this.edits.length;
    const isStale = isBuiltOn && hasEdits && !this.draft?.editing;
    return isStale ? "this is the book's output, without your edits" : "";
  }

  /** Whose source its output came from, if any is edited. */
  provenance() {
    const outputs = [...this.outputs.children];
    if (!page.edits().length || !outputs.length) return "";
    if (!this.edits.length) return "Run on the book's source, as all marking is.";
    const yours = `your version of ${page.inWords(this.edits)}`;
    const working = outputs.filter((output) => output.matches(".output-working"));
    if (!working.length) return `Run on ${yours}.`;
    const books = "A worked solution keeps to the book's formulas, whatever you have edited.";
    return working.length < outputs.length ? `${books} The rest was run on ${yours}.` : books;
  }

  show() {
    if (!this.draft?.editing && (!this.edits.length || this.code !== this.ranOn?.["the code"])) {
      this.ranOn = null;
      this.outputs.replaceChildren();
    }
    const reason = this.staleness();
    this.box.classList.toggle("stale", Boolean(reason));
    this.box.classList.toggle("rerun", Boolean(this.ranOn));
    say(this.note, reason ? `Out of date: ${reason}.` : this.provenance());
    this.note.hidden = !this.note.textContent;
  }

  /** Words for this example that lead to it. */
  link() {
    const heading = this.box.closest("section").querySelector("h1, h2, h3, h4");
    const onclick = (event) => {
      event.preventDefault();
      this.box.closest("details")?.setAttribute("open", "");
      this.box.scrollIntoView({ block: "center" });
      this.draft?.editor.focus();
    };
    const kind = this.box.querySelector(".highlight-pycon") ? "An example" : "The code of a figure";
    const words = `${kind} under “${heading.textContent.replace(/¶$/, "")}”`;
    return element("a", { href: "#", onclick }, words);
  }
}

export class Editor extends Example {
  constructor(box, identity) {
    super(box);
    this.running = false;
    this.go = button("", () => this.pressed());
    this.step = button("Step through", () => this.running || this.run({ stepping: true }));
    this.draft = new Draft(this, identity, [this.go, this.step]);
  }

  get code() {
    return this.draft.code;
  }

  pressed() {
    if (this.running) return python.stop();
    const wasClosed = !this.draft.editing;
    this.run();
    if (wasClosed) this.draft.editor.focus();
  }

  changed() {
    if (this.running && !this.draft.editing) python.stop();
    if (!this.draft.editing) this.ranOn = null;
    page.refresh();
  }

  show() {
    super.show();
    this.draft.show();
    this.go.textContent = this.running ? "Stop" : this.draft.editing ? "Run" : "Edit and run";
    this.step.hidden = !this.draft.editing;
    this.step.ariaDisabled = this.running;
  }

  async run({ stepping = false } = {}) {
    this.draft.editing = true;
    this.running = true;
    this.startRun();
    page.refresh();
    const outcome = await this.execute(stepping).catch((error) => error.message);
    this.running = false;
    say(this.draft.status, this.draft.editing ? outcome : "");
    page.refresh();
    if (stepping && document.activeElement === this.step) {
      this.outputs.querySelector("[data-trace]")?.focus();
    }
  }

  async execute(stepping) {
    const { code, status, identity } = this.draft;
    const all = [...this.earlier, this];
    const ranFirst = describe(this.earlier);
    const { finished, faults, tooLong } = await page.run(
      { examples: all.map(({ request }) => request), edits: this.edits, stepping },
      {
        ...this.draft.listeners,
        onRunning: (place) => {
          if (all[place] === this) say(status, "Running…");
          else status.replaceChildren(all[place].link(), " is running first…");
        },
        onOutput: (kind, text) => addOutput(this.outputs, kind, text),
      },
    );
    const hasOutput = this.outputs.firstChild;
    this.outputs.prepend(...faults.map(([place, error]) => faultOf(all[place], error)));
    if (identity.exercise && !stepping && this.code === code) this.mark();
    if (tooLong) return "Too long to step through. Run has no such limit.";
    if (faults.length) return `An example above failed. This one ${finished ? "ran" : "did too"}.`;
    const outcome = finished ? "Done" : "Ended with an error";
    return `${outcome}${ranFirst}.${hasOutput ? "" : " It has nothing to show."}`;
  }

  mark() {
    const { draft } = this;
    const verdicts = [...this.outputs.querySelectorAll(".output-right")];
    const isWhole = (text) => text.includes(draft.identity.exercise) && !/one feature/.test(text);
    draft.solved = verdicts.some(({ textContent }) => isWhole(textContent));
    draft.save();
  }
}

function describe(earlier) {
  if (!earlier.length) return "";
  const edits = earlier.filter(({ isEdited }) => isEdited).length;
  const which = earlier.length > 1 ? `the ${earlier.length} examples` : "the example";
  return `, after ${which} above${edits ? ` (${edits} edited)` : ""}`;
}

function faultOf(example, error) {
  const words = " ends in an error, so its variables are not set.\n";
  const text = element("pre", {}, example.link(), words, error);
  return element("div", { className: "output output-warning fault" }, text);
}
