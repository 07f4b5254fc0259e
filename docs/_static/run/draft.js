// The reader's version of one box, an example or a function's source. Whatever is typed is kept,
// and whatever Reset or another button would replace is set aside, to be brought back.
import { button, codeBox } from "./editor.js";
import * as kept from "./kept.js";
import { element, say } from "./output.js";

const NOT_KEPT = "This browser will not keep your edits. Copy any that you want before you leave.";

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
    this.status = element("span", { role: "status" });
    this.warning = element("p", { className: "note", hidden: true }, NOT_KEPT);
    const controls = [...buttons, this.back, this.older, this.badge, this.status];
    const bar = element("div", { className: "controls" }, ...controls);
    owner.box.querySelector("[class*=highlight-]").after(editor, bar, keys, this.warning);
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

  /** Take on a record, from an earlier visit or from another tab. */
  adopt(record) {
    if (!record || record.time === this.record?.time) return;
    const { code, original, solved, earlier } = record;
    Object.assign(this, { record, solved, earlier, editing: code !== original });
    if (!this.editing) return;
    this.editor.value = code;
    this.owner.box.closest("details")?.setAttribute("open", "");
    const change = " The book's version has changed since: Reset shows it.";
    say(this.status, `Your edit, kept from before.${original === this.original ? "" : change}`);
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
      const record = kept.keep(this.identity, { code, solved, earlier }, this.record);
      this.record = record ?? this.record;
      this.warning.hidden = Boolean(record);
    } else if (this.record) {
      kept.discard(this.record);
      this.record = null;
    }
    if (this.identity.exercise) kept.load();
  }

  show() {
    this.owner.box.classList.toggle("editing", this.editing);
    this.editor.hidden = !this.editing;
    this.editor.rows = this.code.split("\n").length;
    this.back.textContent = this.editing ? "Reset" : "Undo reset";
    this.back.hidden = !this.editing && !this.earlier.length;
    this.older.hidden = !this.editing || !this.earlier.length;
    this.badge.hidden = !this.solved;
  }
}
