// Gives each box of the page its controls, and the work that was kept for it.
import { button } from "./editor.js";
import { Editor, Example } from "./example.js";
import { Experiment } from "./experiment.js";
import * as kept from "./kept.js";
import { element } from "./output.js";
import { examples, experiments, refresh, sources } from "./page.js";
import { Source } from "./source.js";

const identityOf = (box) => kept.examples.find(({ id }) => id === box.dataset.key);

/** Work is never dropped unasked, even if the book has lost its example. */
function showStray(record) {
  const box = element("div", { className: "stray" });
  const discard = button("Discard", () => {
    kept.discard(record);
    box.remove();
  });
  const texts = [record, ...record.earlier].map(({ code }) => element("pre", {}, code));
  box.append(
    element("p", {}, "You wrote this in an example that the book no longer has:"),
    element("div", { className: "output output-text" }, ...texts),
    element("div", { className: "controls" }, discard),
  );
  document.querySelector("article").append(box);
}

function adopt({ homes }) {
  for (const { draft } of [...sources, ...examples]) draft?.adopt(homes.get(draft.identity));
  refresh();
}

const found = await kept.atStart;
for (const box of document.querySelectorAll(".example")) {
  examples.push(identityOf(box) ? new Editor(box, identityOf(box)) : new Example(box));
}
for (const box of document.querySelectorAll(".source[data-key]")) {
  sources.push(new Source(box, identityOf(box)));
}
for (const box of document.querySelectorAll(".experiment")) experiments.push(new Experiment(box));
found.strays.forEach(showStray);
adopt(found);

// Another tab may have edited this page. Typing here must not then bring back an older text.
addEventListener("storage", () => kept.load().then(adopt));
addEventListener("pageshow", (event) => event.persisted && kept.load().then(adopt));
