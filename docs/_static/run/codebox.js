// A box for Python code. Until the editor has arrived, it shows its code as plain text.
import { button } from "./button.js";
import { load } from "./files.js";
import { controls, element } from "./output.js";

const KEYS = "Control+Enter runs. Tab indents: to leave the box, press Escape and then Tab.";

export class CodeBox {
  /** The listeners are onType, which gets the new code, and onRun. */
  constructor(listeners) {
    this.listeners = listeners;
    this.code = "";
    this.editor = null;
    this.loading = null;
    this.plain = element("pre");
    this.box = element("div", { className: "code-box highlight", hidden: true }, this.plain);
    this.keys = element("p", { className: "keys", ariaHidden: true }, KEYS);
    this.fault = element("div", { className: "note", role: "alert", hidden: true });
  }

  show(code, isOpen) {
    this.code = code;
    this.box.hidden = !isOpen;
    if (!isOpen) return;
    if (this.editor) return this.editor.show(code);
    this.plain.textContent = code;
    this.loading ??= this.load();
  }

  async load() {
    this.fault.hidden = true;
    try {
      const { createEditor } = await load("editor");
      this.editor = createEditor(this.box, { label: `Python code. ${KEYS}`, ...this.listeners });
      this.editor.show(this.code);
      this.plain.remove();
    } catch (error) {
      const again = button("Try again", () => {
        this.loading = this.load();
        this.focus();
      });
      const words = element("p", {}, `The editor could not be loaded. ${error.message}`);
      this.fault.replaceChildren(words, controls(again));
      this.fault.hidden = false;
    }
  }

  /** Put the cursor in the box, unless the reader goes elsewhere while the editor loads. */
  async focus() {
    const before = document.activeElement;
    if (!this.editor) await this.loading;
    if ([before, document.body].includes(document.activeElement)) this.editor?.focus();
  }
}
