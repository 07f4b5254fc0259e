// Buttons, and where the keyboard goes when one disappears.
import { element } from "./output.js";

/** The second half of a double click is ignored, as by then the button means the opposite. */
export function button(label, action) {
  const node = element("button", { type: "button" }, label);
  node.addEventListener("click", (event) => event.detail < 2 && action());
  node.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  return node;
}

/** Focus the first text that is in view, so that Tab goes on from there and not from the top. */
export function focusInView() {
  const blocks = [...document.querySelectorAll("article :is(h1, h2, h3, p, .controls)")];
  const shown = blocks.filter((block) => block.offsetParent);
  const block = shown.find((block) => block.getBoundingClientRect().top >= 0) ?? shown.at(-1);
  block.tabIndex = -1;
  block.focus({ preventScroll: true });
}
