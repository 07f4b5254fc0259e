// The edit-and-run control under each example.
import { addOutput, element } from "./output.js";
import * as python from "./python.js";

// What each example leaves to the later ones: the last of its versions that ran without a fault.
const boxes = [...document.querySelectorAll(".example")];
const codes = boxes.map((box) => box.dataset.code);

class Editor {
  constructor(box, index) {
    Object.assign(this, { box, index, running: false });
    this.code = element("textarea", { spellcheck: false, wrap: "off", autocapitalize: "off" });
    this.code.ariaLabel = "Python code. Control and Enter runs it.";
    this.code.oninput = () => this.fit();
    this.code.onkeydown = (event) => this.press(event);
    this.go = element("button", { type: "button", className: "go" });
    this.go.onclick = () => (this.running ? python.stop() : this.run());
    this.back = element("button", { type: "button", onclick: () => this.reset() }, "Reset");
    this.status = element("span", { role: "status" });
    this.outputs = element("div", { className: "live" });
    const bar = element("div", { className: "controls" }, this.go, this.back, this.status);
    box.firstElementChild.after(this.code, bar, this.outputs);
    this.show(false);
  }

  show(editing) {
    this.box.classList.toggle("editing", editing);
    this.code.hidden = this.back.hidden = !editing;
    this.go.textContent = this.running ? "Stop" : editing ? "Run" : "Edit and run";
  }

  fit() {
    this.code.rows = this.code.value.split("\n").length;
  }

  press(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) {
      if (!this.running) this.run();
      return;
    }
    const line = this.code.value.slice(0, this.code.selectionStart).split("\n").at(-1);
    const indent = line.match(/^ */)[0] + (line.endsWith(":") ? "    " : "");
    document.execCommand("insertText", false, `\n${indent}`); // so that it can be undone
  }

  async run() {
    if (this.code.hidden) this.code.value = this.box.dataset.code;
    this.running = true;
    this.show(true);
    this.fit();
    this.outputs.replaceChildren();
    const outcome = await this.execute(this.code.value).catch((error) => error.message);
    this.running = false;
    this.status.textContent = this.code.hidden ? "" : outcome;
    this.show(!this.code.hidden);
  }

  async execute(code) {
    const keepGoing = this.box.matches(".raises"); // it shows an error on purpose
    await python.run(
      { code, keepGoing, earlier: codes.slice(0, this.index) },
      {
        onStatus: (text) => (this.status.textContent = text),
        onOutput: (kind, text) => addOutput(this.outputs, kind, text),
      },
    );
    if (!keepGoing && this.outputs.querySelector(".output-error")) return "Ended with an error.";
    codes[this.index] = code;
    return this.outputs.firstChild ? "Done." : "Done, with nothing to show.";
  }

  reset() {
    if (this.running) python.stop();
    codes[this.index] = this.box.dataset.code;
    this.outputs.replaceChildren();
    this.status.textContent = "";
    this.show(false);
    this.go.focus();
  }
}

boxes.forEach((box, index) => box.matches(".editable") && new Editor(box, index));
