// An experiment's button, which makes its change in the boxes concerned and runs its example.
// Each of those boxes records which experiment wrote in it, and only that record offers an undo.
import { button } from "./button.js";
import { controls, element } from "./output.js";
import * as page from "./page.js";

export class Experiment {
  constructor(box) {
    this.id = box.dataset.name;
    this.base = box.dataset.base; // the id of the experiment that this one builds on, if any
    this.codes = JSON.parse(box.dataset.codes); // what it writes, by the key of each box
    this.example = page.examples.find((example) => box.contains(example.box));
    this.go = button("", () => (this.inForce ? this.inForce.undo() : this.ask()));
    this.question = element("div", { className: "note", role: "alert", hidden: true });
    [...box.querySelectorAll(".change")].at(-1).after(controls(this.go), this.question);
  }

  /** The boxes that record this experiment's change. The reader may have typed in them since. */
  get changed() {
    const drafts = [this.example, ...page.sources].map(({ draft }) => draft);
    return drafts.filter((draft) => draft.experiment?.id === this.id);
  }

  /** This experiment if it has been made, or else one that has been made and builds on it. */
  get inForce() {
    const candidates = [this, ...page.experiments.filter(({ base }) => base === this.id)];
    return candidates.find(({ changed }) => changed.length > 0);
  }

  /** The boxes whose code it replaces. All of the library is the book's, but for its change. */
  get needed() {
    const drafts = page.sources.map(({ draft }) => draft);
    if (this.example.draft.identity.id in this.codes) drafts.push(this.example.draft);
    return drafts;
  }

  /** Ask first, if it would displace the reader's own work. */
  ask() {
    const displaced = new Set([...this.needed, ...page.experiments.flatMap((e) => e.changed)]);
    const name = ({ owner }) => (owner.edit ? page.inWords([owner.edit]) : "an example");
    const names = [...displaced].filter((draft) => draft.isReadersOwn).map(name);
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
    for (const other of page.experiments) if (other.changed.length) other.undo();
    for (const draft of this.needed) {
      const code = this.codes[draft.identity.id];
      if (code) draft.replace(code, { experiment: { id: this.id, code } });
      else if (draft.isEdited) draft.replace(draft.original);
    }
    if (!this.example.running) this.example.run();
  }

  /** Give its boxes the book's code again. Whatever the reader typed in them is set aside. */
  undo() {
    for (const draft of this.changed) draft.replace(draft.original);
    if (!this.example.isEdited) this.example.draft.replace(this.example.original);
  }

  show() {
    if (!this.inForce) this.go.textContent = "Make the change and run";
    else this.go.textContent = this.inForce.base ? "Undo both changes" : "Undo the change";
  }
}
