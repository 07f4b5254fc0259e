// A text box for Python, and a button.
import { element } from "./output.js";

const KEYS = "Control+Enter runs. Tab indents: to leave the box, press Escape and then Tab.";
const INDENT = "    ";

/** Returns the box, and the line under it that names its keys. */
export function codeBox(onRun) {
  const box = element("textarea", { spellcheck: false, wrap: "off", autocapitalize: "off" });
  box.setAttribute("autocorrect", "off");
  box.ariaLabel = `Python code. ${KEYS}`;
  let mayLeave = true; // Someone who has only arrived by Tab is passing through.
  box.onblur = () => (mayLeave = true);
  box.addEventListener("pointerdown", () => (mayLeave = false));
  box.addEventListener("input", () => (mayLeave = false));
  box.onkeydown = (event) => {
    if (event.isComposing || event.key === "Shift" || (event.key === "Tab" && mayLeave)) return;
    mayLeave = event.key === "Escape";
    if (event.key === "Tab") indent(box, event.shiftKey);
    else if (event.key !== "Enter") return;
    else if (event.ctrlKey || event.metaKey) onRun();
    else newLine(box);
    event.preventDefault();
  };
  return [box, element("p", { className: "keys", ariaHidden: true }, KEYS)];
}

const type = (text) => document.execCommand("insertText", false, text); // so that it can be undone

function newLine({ value, selectionStart }) {
  const line = value.slice(0, selectionStart).split("\n").at(-1);
  type(`\n${line.match(/^ */)[0]}${line.endsWith(":") ? INDENT : ""}`);
}

function indent(box, outwards) {
  const { value, selectionStart: from, selectionEnd: to } = box;
  if (from === to && !outwards) return type(INDENT);
  const start = value.slice(0, from).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", Math.max(from, to - 1));
  const lines = value.slice(start, end);
  const moved = outwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  if (moved === lines) return;
  box.setSelectionRange(start, end);
  type(moved);
  const caret = Math.max(start, from + moved.length - lines.length);
  box.setSelectionRange(...(from === to ? [caret, caret] : [start, start + moved.length]));
}

/** The second half of a double click is ignored, as by then the button means the opposite. */
export function button(label, action) {
  const node = element("button", { type: "button" }, label);
  node.addEventListener("click", (event) => event.detail < 2 && action());
  node.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  return node;
}
