// Outputs, in the same markup that the build gives them.
import { load } from "./files.js";

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** A screen reader speaks a status each time that it is set, even to the same words. */
export function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function addOutput(parent, kind, text) {
  const last = parent.lastElementChild;
  if (kind === "text" && last?.matches(".output-text")) {
    last.firstChild.lastChild.appendData(text);
    return;
  }
  const output = element("div", { className: `output output-${kind}` });
  if (kind === "figure") output.innerHTML = text;
  else if (kind === "working") typeset(output, text);
  else if (kind === "stepper") output.append(withScripts(text));
  else if (kind === "file") output.append(download(...JSON.parse(text)));
  else if (kind === "transcript") output.append(folded("As text", element("pre", {}, text)));
  else output.append(element("pre", {}, text));
  parent.append(output);
}

/** Code that is only to be read. */
export function listing(code) {
  return element("div", { className: "output output-text" }, element("pre", {}, code));
}

export const controls = (...parts) => element("div", { className: "controls" }, ...parts);

function download(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  return element("a", { href, download: name }, `Download ${name}`);
}

const withScripts = (html) => document.createRange().createContextualFragment(html);

export function folded(title, content) {
  return element("details", { className: "answer" }, element("summary", {}, title), content);
}

async function typeset(output, html) {
  const working = element("div", { innerHTML: html });
  try {
    await typesetIn(working);
    output.append(...working.children);
  } catch (error) {
    const advice = "Pass it to print() to see it as text.";
    addOutput(output, "warning", `This solution could not be typeset. ${advice}\n${error.message}`);
  }
}

/** Turn each piece of TeX, as working.py marks them, into MathML. */
export async function typesetIn(node) {
  const { default: temml } = await load("temml");
  for (const piece of node.querySelectorAll(".tex")) {
    temml.render(piece.textContent, piece, { wrap: "none", throwOnError: true });
  }
}
