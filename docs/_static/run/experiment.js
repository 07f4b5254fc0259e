// An experiment's button, which makes its change in the boxes concerned and runs its example.
import { button } from "./editor.js";
import { element } from "./output.js";
import * as page from "./page.js";

export class Experiment {
  constructor(box) {
    this.example = page.examples.find((example) => box.contains(example.box));
    const boxes = [this.example, ...page.sources];
    this.changes = JSON.parse(box.dataset.changes).map(([key, before, after]) => {
      const { draft } = boxes.find(({ box }) => box.dataset.key === key);
      return { draft, before, after };
    });
    this.go = button("", () => (this.isMade ? this.undo() : this.make()));
    const bar = element("div", { className: "controls" }, this.go);
    [...box.querySelectorAll(".change")].at(-1).after(bar);
  }

  get isMade() {
    return this.changes.every(isIn);
  }

  /** It starts from the book's library. Other experiments are undone, and other edits set aside. */
  make() {
    for (const other of page.experiments) if (other.isMade) other.undo();
    const drafts = new Set([...page.sources, ...this.changes].map(({ draft }) => draft));
    for (const draft of drafts) {
      const own = this.changes.filter((change) => change.draft === draft);
      let code = draft.original;
      for (const { before, after } of own) code = code.replace(before, () => after);
      if (code === draft.code) continue;
      draft.setAside();
      draft.write(code);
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
