// The reader's version of one box, an example or a function's source. Whatever is typed is kept,
// and whatever Reset or another button would replace is set aside, to be brought back.
import { button, codeBox } from "./editor.js";
import * as kept from "./kept.js";
import { controls, element, listing, say } from "./output.js";
import * as store from "./store.js";

const NOT_KEPT = "This browser will not keep your edits. Download them from “Your work”.";
const ENDLESS = "Still running. If a loop never ends, press Stop.";
const OUTDATED = `You edited an earlier version of this source. Your edit is below, and is not in
  use, since it may not fit the rest of today's ngml.`;

export class Draft {
  /** The owner has a box, and methods run and changed. Its buttons come first in the bar. */
  constructor(owner, identity, buttons) {
    Object.assign(this, { owner, identity, original: identity.original });
    Object.assign(this, { editing: false, solved: false, earlier: [], record: null });
    const [editor, keys] = codeBox(() => owner.running || owner.run());
    this.editor = editor;
    editor.oninput = () => this.typed();
    this.back = button("", () => (this.editing ? this.reset() : this.bringBack()));
    this.older = button("Earlier edit", () => this.bringBack());
    this.older.title = "Swap this for code that you wrote here before";
    this.badge = element("span", { className: "solved" }, "✓ Solved");
    this.mark = element("span", { className: "edit-mark" }, "Edited");
    this.hint = element("span", { className: "slow", ariaLive: "polite" });
    this.outdated = element("div", { className: "outdated note", hidden: true });
    this.status = element("span", { role: "status" });
    this.warning = element("p", { className: "note", hidden: true }, NOT_KEPT);
    const bar = controls(...buttons, this.back, this.older, this.mark, this.badge);
    bar.append(this.status, this.hint);
    const book = owner.box.querySelector("[class*=highlight-]");
    book.after(editor, bar, keys, this.warning, this.outdated);
  }

  get code() {
    return this.editing ? this.editor.value : this.original;
  }

  get isEdited() {
    return this.code !== this.original;
  }

  open() {
    if (!this.editing) this.editor.value = this.original;
    this.editing = true;
  }

  /** Take on a record, from an earlier visit, another tab or a file. */
  adopt(record) {
    if (!record || JSON.stringify(record) === JSON.stringify(this.record)) return;
    const { code, original, solved, earlier } = record;
    Object.assign(this, { record, solved, earlier, editing: store.isInUse(record) });
    this.outdated.hidden = true;
    say(this.status, "");
    if (!this.editing) return;
    this.owner.box.closest("details")?.setAttribute("open", "");
    if (kept.isOutdated(record, this.identity)) return this.holdBack(record);
    this.editor.value = code;
    const change = " The book's version has changed since: Reset shows it.";
    say(this.status, `Your edit, kept from before.${original === this.original ? "" : change}`);
  }

  /** Show an outdated edit under the book's code. It counts as set aside until it is chosen. */
  holdBack(record) {
    Object.assign(this, { editing: false, earlier: store.allWork(record) });
    const settle = (code) => {
      this.outdated.hidden = true;
      this.setAside();
      this.earlier = this.earlier.filter((work) => work.code !== code);
      this.write(code);
      this.owner.box.querySelector(".controls button").focus();
    };
    const use = button("Use it anyway", () => settle(record.code));
    const dismiss = button("Set it aside", () => settle(this.code));
    const words = element("p", {}, OUTDATED);
    this.outdated.replaceChildren(words, listing(record.code), controls(use, dismiss));
    this.outdated.hidden = false;
  }

  typed() {
    this.solved = false;
    if (!this.owner.running) say(this.status, "");
    this.save();
    this.owner.changed();
  }

  /** Put other code in the box. The original closes it. */
  write(code, solved = false) {
    Object.assign(this, { solved, editing: code !== this.original });
    this.editor.value = code;
    say(this.status, "");
    this.save();
    this.owner.changed();
  }

  setAside() {
    const others = this.earlier.filter(({ code }) => code !== this.code);
    if (this.isEdited) this.earlier = [{ code: this.code, solved: this.solved }, ...others];
  }

  reset() {
    this.setAside();
    this.write(this.original);
    this.owner.box.querySelector(".controls button").focus();
  }

  /** Pressed again and again, this goes round all that was set aside. */
  bringBack() {
    const [latest, ...rest] = this.earlier;
    this.earlier = this.isEdited ? [...rest, { code: this.code, solved: this.solved }] : rest;
    this.write(latest.code, latest.solved);
  }

  save() {
    const { code, solved, earlier } = this;
    if (this.isEdited || earlier.length) {
      this.record = kept.keep(this.identity, { code, solved, earlier }, this.record);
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
    this.editor.hidden = !this.editing;
    this.editor.rows = this.code.split("\n").length;
    this.back.textContent = this.editing ? "Reset" : "Bring back your edit";
    this.back.hidden = !this.editing && !hasEarlier;
    this.older.hidden = !this.editing || !hasEarlier;
    this.badge.hidden = !this.solved;
  }
}
