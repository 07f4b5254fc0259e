// A box that quotes ngml's source. Run tries the reader's version on the original's doctests, and
// then runs the page's examples on it, all but the exercises. A doctest that fails stops nothing.
import { Draft } from "./draft.js";
import { button } from "./button.js";
import { addOutput, element, say } from "./output.js";
import * as page from "./page.js";
import * as python from "./python.js";

const NO_REFUSAL =
  "Doctests describe the book's version, so a change made on purpose may fail one. " +
  "Your version is in use all the same.";

export class Source {
  constructor(box, identity) {
    Object.assign(this, { box, names: identity.names, running: false, ranOn: null });
    this.go = button("", () => {
      if (this.running) python.stop();
      else if (this.draft.editing) this.run();
      else this.open();
    });
    this.task = button("Write it yourself", () => {
      this.draft.replace(box.dataset.task);
      this.open();
    });
    this.outputs = element("div", { className: "live" });
    box.append(this.outputs);
    this.draft = new Draft(this, identity, [this.go, this.task]);
  }

  get edit() {
    return page.editOf(this.draft.identity, this.draft.code);
  }

  open() {
    this.draft.editing = true;
    page.refresh();
    this.draft.editor.focus();
  }

  changed() {
    if (this.running && !this.draft.editing) python.stop();
    page.refresh();
  }

  show() {
    const { editing, code } = this.draft;
    this.draft.show();
    this.go.textContent = this.running ? "Stop" : editing ? "Run" : "Edit";
    if (!editing) this.outputs.replaceChildren();
    this.box.classList.toggle("stale", code !== this.ranOn);
  }

  async run() {
    Object.assign(this, { running: true, ranOn: this.draft.code });
    this.outputs.replaceChildren();
    page.refresh();
    const outcome = await this.execute().catch((error) => error.message);
    this.running = false;
    say(this.draft.status, this.draft.editing ? outcome : "");
    page.refresh();
  }

  async execute() {
    const { listeners } = this.draft;
    const onOutput = (kind, text) => addOutput(this.outputs, kind, text);
    const { count, failures } = await page.run({ doctests: this.edit }, { ...listeners, onOutput });
    this.report(count, failures);
    if (!this.draft.isEdited) return "This is the book's version. Change a line, and run it again.";

    const examples = page.examples.filter(({ edits }) => edits.length);
    if (!examples.length) return "Done. This page has no examples, but others can use your edit.";
    let current = this;
    await page.run(
      { examples: examples.map(({ request }) => request), first: 0 },
      {
        ...listeners,
        onRunning: (place) => {
          current = examples[place];
          current.startRun();
          listeners.onStatus(`Running example ${place + 1} of ${examples.length} on your edit…`);
          page.refresh();
        },
        onOutput: (kind, text) => addOutput(current.outputs, kind, text),
      },
    );
    return "Done. The examples on this page now show what your version does.";
  }

  report(count, failures) {
    const equal = failures.filter((failure) => failure.equal);
    const unequal = failures.filter((failure) => !failure.equal);
    if (unequal.length) {
      addOutput(this.outputs, "wrong", [...unequal.map(describe), NO_REFUSAL].join("\n\n"));
    } else if (count && !equal.length) {
      addOutput(this.outputs, "right", `Its doctests pass (${count} in all).`);
    }
    if (equal.length) addOutput(this.outputs, "right", equal.map(describe).join("\n\n"));
  }
}

function describe({ name, source, want, got, raises, equal }) {
  const code = source.trimEnd().replaceAll("\n", "\n... ");
  const expected = want ? `Expected:\n${want}` : "";
  const result = `${raises ? "Yours raises" : "Yours gives"}:\n${got.trimEnd() || "nothing"}`;
  if (equal) {
    const verdict = "The two are equal, and only written differently.";
    return `A doctest of ${name}:\n>>> ${code}\n${expected}${result}\n${verdict}`;
  }
  const hint = /^$|\bNone/.test(got) ? "\nIs a return missing? That would give None." : "";
  return `A doctest of ${name} fails:\n>>> ${code}\n${expected}${result}${hint}`;
}
