// Outputs, in the same markup that the build gives them.

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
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
  else output.append(element("pre", {}, text));
  parent.append(output);
}

async function typeset(output, latex) {
  const maths = element("div", { className: "maths" });
  try {
    const { default: temml } = await import("../runtime/temml/temml.mjs");
    temml.render(latex, maths, { displayMode: true, throwOnError: true });
    output.append(maths);
  } catch {
    const advice = "This working could not be typeset. Pass it to print() to see it as text.";
    addOutput(output, "warning", advice);
  }
}
