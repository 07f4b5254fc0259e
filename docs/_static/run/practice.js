// The form of a practice problem. Python draws and checks; the page only shows and keeps.
// A record holds the entries together with their question, so they never meet another one.
import { button } from "./button.js";
import { fieldFor } from "./fields.js";
import * as kept from "./kept.js";
import { controls, element, say, typesetIn } from "./output.js";
import * as python from "./python.js";
import * as store from "./store.js";

const CHANGED = `The book now has this problem in the place of the one that you were answering.
  That one is in “Your work”, with your answer.`;

export class Practice {
  constructor(box) {
    this.box = box;
    this.identity = kept.identityOf(box.id);
    this.first = JSON.parse(box.dataset.problem);
    this.question = box.querySelector(".output-working");
    this.question.tabIndex = -1;
    this.details = box.querySelector("details");
    this.working = this.details.querySelector(".output-working");
    this.built = { question: [...this.question.children], working: [...this.working.children] };
    this.isBusy = false;
    this.record = null;
    this.earlier = []; // the problems that were answered before, each as text
    this.addForm();
    this.present(this.first);
    this.details.addEventListener("toggle", () => this.details.open && this.showSolution());
  }

  addForm() {
    this.parts = element("div", { className: "parts" });
    this.status = element("p", { role: "status" });
    this.badge = element("span", { className: "solved" });
    this.warning = element("p", { className: "note", hidden: true }, store.NOT_KEPT);
    const check = element("button", { type: "submit" }, "Check");
    const another = button("Another problem", () => this.whenFree(() => this.drawAnother()));
    const form = element("form", { ariaLabel: "Your answer" }, this.parts);
    form.append(controls(check, another, this.badge), this.status);
    form.addEventListener("input", () => {
      this.showResult(null);
      this.save();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.whenFree(() => this.check());
    });
    this.details.before(form, this.warning);
  }

  get entries() {
    return Object.fromEntries(this.fields.map(({ label, entry }) => [label, entry]));
  }

  /** The question and the entries as text, which "Your work" shows. */
  get work() {
    const answered = this.fields.filter(({ text }) => text);
    const lines = answered.map(({ label, text }) => `${label}: ${text}`);
    const code = [this.problem.question, "", "Your answer:", ...lines].join("\n");
    return { code, solved: this.result?.status === "right" };
  }

  get isAnswered() {
    return this.fields.some(({ text }) => text);
  }

  /** Show a problem, with empty fields. */
  present({ seed, question, html, blanks }) {
    this.fields = blanks.map(fieldFor);
    this.problem = { seed, question, html, blanks };
    this.parts.replaceChildren(...this.fields.map(({ box }) => box));
    this.details.open = false;
    if (question === this.first.question) {
      this.question.replaceChildren(...this.built.question);
      this.working.replaceChildren(...this.built.working);
    } else {
      this.typeset(this.question, html, question);
      this.working.replaceChildren();
    }
    this.showResult(null);
  }

  /** Until the maths is ready, or if it cannot be, the place shows the text. */
  async typeset(place, html, text) {
    const plain = element("pre", {}, text);
    place.replaceChildren(plain);
    const parsed = new DOMParser().parseFromString(html, "text/html").body;
    const node = element("div", { className: "live" }, ...[...parsed.childNodes].map(harmless));
    try {
      await typesetIn(node);
      plain.replaceWith(node);
    } catch (error) {
      plain.append(`\nThe maths could not be typeset. ${error.message}`);
    }
  }

  showResult(result) {
    this.result = result;
    for (const field of this.fields) field.mark(result);
    this.tell(result?.message ?? "", result?.status);
    const isSolved = result?.status === "right";
    const before = this.earlier.filter(({ solved }) => solved).length;
    const words = [];
    if (isSolved) words.push("✓ Solved");
    if (before) words.push(`${before} solved before`);
    say(this.badge, words.join(", and "));
  }

  tell(text, kind = "") {
    say(this.status, text);
    this.status.className = kind;
  }

  /** Take on a record, from an earlier visit, another tab or a file. */
  adopt(record = null) {
    if (JSON.stringify(record) === JSON.stringify(this.record)) return;
    this.record = record;
    this.earlier = record?.earlier ?? [];
    const problem = record?.problem ?? this.first;
    const { seed, question } = this.problem;
    if (problem.seed !== seed || problem.question !== question) this.present(problem);
    for (const field of this.fields) field.entry = problem.entries?.[field.label];
    this.showResult(problem.result ?? null);
  }

  save() {
    if (this.isAnswered || this.earlier.length || this.problem.seed !== this.first.seed) {
      const problem = { version: 1, ...this.problem, entries: this.entries, result: this.result };
      const work = { ...this.work, earlier: this.earlier, problem };
      this.record = kept.keep(this.identity, work, this.record);
      this.warning.hidden = !store.isRefused(this.record);
    } else if (this.record) {
      store.discard(this.record);
      this.record = null;
    }
  }

  /** Go on to another problem, and set aside any answer to this one. */
  moveTo(problem) {
    if (this.isAnswered) this.earlier = [this.work, ...this.earlier];
    this.present(problem);
    this.save();
    this.question.focus();
  }

  /** One request at a time, so that a second press while Python loads does not count twice. */
  async whenFree(action) {
    if (this.isBusy) return;
    this.isBusy = true;
    await action().catch((error) => this.tell(error.message));
    this.isBusy = false;
  }

  request(seed, entries, onStatus = (text) => this.tell(text)) {
    const problem = { topic: this.box.dataset.topic ?? "", seed, entries };
    return python.run({ problem }, { onStatus, onOutput() {} });
  }

  /** Is Python's problem for this seed the one shown? If an edition has changed it, move to it. */
  isStillSet(problem) {
    if (problem.question === this.problem.question) return true;
    const wasAnswered = this.isAnswered;
    this.moveTo(problem);
    this.tell(wasAnswered ? CHANGED : "The book has changed this problem.");
    return false;
  }

  async check() {
    const { problem, entries } = this;
    const response = await this.request(problem.seed, entries);
    this.tell("");
    if (problem !== this.problem || !this.isStillSet(response.problem)) return;
    if (JSON.stringify(entries) !== JSON.stringify(this.entries)) return; // The reader typed on.
    this.showResult(response.result);
    this.save();
  }

  async drawAnother() {
    const { problem } = await this.request(this.problem.seed + 1, null);
    this.moveTo(problem);
  }

  async showSolution() {
    if (this.working.querySelector("math")) return;
    const { problem } = this;
    const note = element("p", { role: "status" });
    this.working.replaceChildren(note);
    try {
      const response = await this.request(problem.seed, null, (text) => say(note, text));
      if (problem !== this.problem || !this.isStillSet(response.problem)) return;
      await this.typeset(this.working, response.solution, "");
    } catch (error) {
      say(note, error.message);
    }
  }
}

/** A kept question may have come in a file. So copy only its text, and the tags of working.py. */
function harmless(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (!["p", "div", "span"].includes(node.localName)) return "";
  const children = [...node.childNodes].map(harmless);
  return element(node.localName, { className: node.className }, ...children);
}
