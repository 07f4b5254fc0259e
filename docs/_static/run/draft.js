// The reader's version of one box, an example or a function's source. Whatever is typed is kept,
// and whatever a button would replace is set aside, to be brought back.
import { button } from "./button.js";
import { CodeBox } from "./codebox.js";
import * as kept from "./kept.js";
import { controls, element, listing, say } from "./output.js";
import * as store from "./store.js";

const ENDLESS = "Still running. If a loop never ends, press Stop.";
const OUTDATED = `You edited an earlier version of this source. Your edit is below, and is not in
  use, since it may not fit the rest of today's ngml.`;

export class Draft {
  /** The owner has a box, and methods run and changed. Its buttons come first in the bar. */
  constructor(owner, identity, buttons) {
    Object.assign(this, { owner, identity, original: identity.original });
    this.editor = new CodeBox({
      onType: (code) => this.typed(code),
      onRun: () => owner.running || owner.run(),
    });
    this.back = button("", () => (this.editing ? this.reset() : this.bringBack()));
    this.older = button("Earlier edit", () => this.bringBack());
    this.older.title = "Swap this for code that you wrote here before";
    this.badge = element("span", { className: "solved" }, "✓ Solved");
    this.mark = element("span", { className: "edit-mark" }, "Edited");
    this.hint = element("span", { className: "slow", ariaLive: "polite" });
    this.outdated = element("div", { className: "outdated note", hidden: true });
    this.status = element("span", { role: "status" });
    this.warning = element("p", { className: "note", hidden: true }, store.NOT_KEPT);
    this.bar = controls(...buttons, this.back, this.older, this.mark, this.badge);
    this.bar.append(this.status, this.hint);
    const { box, keys, fault } = this.editor;
    const book = owner.box.querySelector("[class*=highlight-]");
    book.after(box, this.bar, keys, fault, this.warning, this.outdated);
    this.clear();
  }

  /** Be as the book has it, with no work kept. */
  clear() {
    this.code = this.original;
    this.editing = false;
    this.solved = false;
    this.earlier = [];
    this.experiment = null; // the id of the experiment that changed this box, and the code it wrote
    this.record = null;
    this.outdated.hidden = true;
    say(this.status, "");
  }

  get isEdited() {
    return this.code !== this.original;
  }

  /** Is the code neither the book's, nor just what an experiment wrote? */
  get isReadersOwn() {
    return this.isEdited && this.code !== this.experiment?.code;
  }

  /** Take on a record, from an earlier visit, another tab or a file. There may no longer be one. */
  adopt(record = null) {
    if (JSON.stringify(record) === JSON.stringify(this.record)) return;
    this.clear();
    if (!record) return;
    Object.assign(this, { record, earlier: record.earlier });
    if (!store.isInUse(record)) return;
    this.owner.box.closest("details")?.setAttribute("open", "");
    if (kept.isOutdated(record, this.identity)) return this.holdBack(record);
    const { code, original, solved, experiment = null } = record;
    Object.assign(this, { code, solved, experiment, editing: true });
    const whose = this.isReadersOwn ? "Your edit" : "An experiment's change";
    const change = " The book's version has changed since: Reset shows it.";
    say(this.status, `${whose}, kept from before.${original === this.original ? "" : change}`);
  }

  /** Show an outdated edit under the book's code. It counts as set aside until it is chosen. */
  holdBack(record) {
    this.earlier = store.allWork(record);
    const settle = (code) => {
      this.outdated.hidden = true;
      this.replace(code);
      this.bar.firstChild.focus();
    };
    const use = button("Use it anyway", () => settle(record.code));
    const dismiss = button("Set it aside", () => settle(this.code));
    const words = element("p", {}, OUTDATED);
    this.outdated.replaceChildren(words, listing(record.code), controls(use, dismiss));
    this.outdated.hidden = false;
  }

  typed(code) {
    this.code = code;
    this.solved = false;
    if (!this.isEdited) this.experiment = null;
    if (!this.owner.running) say(this.status, "");
    this.save();
    this.owner.changed();
  }

  /**
   * Put other code in the box; the book's code closes it. Every button does that through here, so
   * that what the reader wrote is always set aside: first in the list, or with toBack, last.
   */
  replace(code, { solved = false, experiment = null, toBack = false } = {}) {
    const leaving = this.isReadersOwn ? [{ code: this.code, solved: this.solved }] : [];
    const others = this.earlier.filter((work) => work.code !== leaving[0]?.code);
    this.earlier = toBack ? [...others, ...leaving] : [...leaving, ...others];
    if (!experiment) this.earlier = this.earlier.filter((work) => work.code !== code);
    Object.assign(this, { code, solved, experiment, editing: code !== this.original });
    say(this.status, "");
    this.save();
    this.owner.changed();
  }

  reset() {
    this.replace(this.original);
    this.bar.firstChild.focus();
  }

  /** Pressed again and again, this goes round all that was set aside. */
  bringBack() {
    const [{ code, solved }] = this.earlier;
    this.replace(code, { solved, toBack: true });
    if (this.older.hidden) this.back.focus();
  }

  save() {
    const { code, solved, earlier, experiment } = this;
    if (this.isEdited || earlier.length) {
      this.record = kept.keep(this.identity, { code, solved, earlier, experiment }, this.record);
      this.warning.hidden = !store.isRefused(this.record);
    } else if (this.record) {
      store.discard(this.record);
      this.record = null;
    }
    if (this.identity.exercise) kept.load();
  }

  /** What python.run is to tell this box. */
  get listeners() {
    return {
      onStatus: (text) => say(this.status, text),
      onStart: () => say(this.status, "Running…"),
      onSlow: () => say(this.hint, ENDLESS),
    };
  }

  show() {
    const hasEarlier = this.earlier.length > 0 && this.outdated.hidden;
    this.owner.box.classList.toggle("editing", this.editing);
    this.owner.box.classList.toggle("edited", this.isEdited);
    this.mark.hidden = !this.isEdited;
    if (!this.owner.running) say(this.hint, "");
    this.editor.show(this.code, this.editing);
    this.back.textContent = this.editing ? "Reset" : "Bring back your edit";
    this.back.hidden = !this.editing && !hasEarlier;
    this.older.hidden = !this.editing || !hasEarlier;
    this.badge.hidden = !this.solved;
  }
}
