// An experiment's button, which makes its change in the boxes concerned and runs its example.
import { button } from "./editor.js";
import { controls, element } from "./output.js";
import * as page from "./page.js";

export class Experiment {
  constructor(box) {
    this.example = page.examples.find((example) => box.contains(example.box));
    const boxes = [this.example, ...page.sources];
    this.changes = JSON.parse(box.dataset.changes).map(([key, before, after]) => {
      const { draft } = boxes.find(({ box }) => box.dataset.key === key);
      return { draft, before, after };
    });
    this.drafts = [...new Set([...page.sources, ...this.changes].map(({ draft }) => draft))];
    this.go = button("", () => (this.isMade ? this.undo() : this.ask()));
    this.question = element("div", { className: "note", role: "alert", hidden: true });
    [...box.querySelectorAll(".change")].at(-1).after(controls(this.go), this.question);
  }

  get isMade() {
    return this.changes.every(isIn);
  }

  /** What a box holds while this experiment is made. */
  codeFor(draft) {
    const own = this.changes.filter((change) => change.draft === draft);
    const made = (code, { before, after }) => code.replace(before, () => after);
    return own.reduce(made, draft.original);
  }

  /** It starts from the book's library, so it asks before it displaces the reader's own work. */
  ask() {
    const name = ({ owner }) => (owner.edit ? page.inWords([owner.edit]) : "the example below");
    const names = this.drafts.filter(isReadersOwn).map(name);
    if (page.elsewhere.areInUse) names.push(page.inWords(page.elsewhere.edits));
    if (!names.length) return this.make();
    const words = `This experiment starts from the book's code, and you have edited
      ${names.join(", ")}. An edit that is set aside can be brought back.`;
    const yes = button("Set it aside and run", () => this.make());
    const no = button("Cancel", () => this.stopAsking());
    this.question.replaceChildren(element("p", {}, words), controls(yes, no));
    this.question.hidden = false;
  }

  stopAsking() {
    if (!this.question.hidden) this.go.focus();
    this.question.hidden = true;
  }

  make() {
    this.stopAsking();
    page.elsewhere.areInUse = false;
    for (const draft of this.drafts.filter(isReadersOwn)) draft.setAside();
    for (const other of page.experiments) if (other.isMade) other.undo();
    for (const draft of this.drafts) {
      if (draft.code !== this.codeFor(draft)) draft.write(this.codeFor(draft));
    }
    if (!this.example.running) this.example.run();
  }

  undo() {
    for (const { draft, before, after } of this.changes) {
      draft.write(draft.code.replace(after, () => before));
    }
    if (!this.example.isEdited) this.example.draft.write(this.example.original);
  }

  show() {
    this.go.textContent = this.isMade ? "Undo the change" : "Make the change and run";
  }
}

const isIn = ({ draft, after }) => draft.isEdited && draft.code.includes(after);

const isReadersOwn = (draft) =>
  draft.isEdited && !page.experiments.some((other) => other.codeFor(draft) === draft.code);
