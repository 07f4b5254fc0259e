// Gives each box of the page its controls, and the work that was kept for it.
import { Banner } from "./banner.js";
import { button } from "./editor.js";
import { Editor, Example } from "./example.js";
import { Experiment } from "./experiment.js";
import * as kept from "./kept.js";
import { controls, element, listing } from "./output.js";
import { examples, experiments, refresh, sources, views } from "./page.js";
import { Source } from "./source.js";
import * as store from "./store.js";
import { Work } from "./work.js";

const identityOf = (box) => kept.examples.find(({ id }) => id === box.dataset.key);

/** Work is never dropped unasked, even if the book has lost its box. */
function stray(record) {
  const box = element("div", { className: "stray" });
  const discard = button("Discard", () => {
    store.discard(record);
    box.remove();
  });
  const place = kept.isSource(record) ? "a box of source" : "an example";
  box.append(
    element("p", {}, `You wrote this in ${place} that the book no longer has:`),
    ...store.allWork(record).map(({ code }) => listing(code)),
    controls(discard),
  );
  return box;
}

function adopt({ homes, strays }) {
  for (const { draft } of [...sources, ...examples]) draft?.adopt(homes.get(draft.identity));
  foot.replaceChildren(...strays.map(stray));
  banner.adopt(homes);
  refresh();
}

const reload = () => kept.load().then(adopt);

/** "Your work" links to a box by its key. */
function goToBox() {
  const box = [...sources, ...examples].find(({ box }) => `#${box.dataset.key}` === location.hash);
  box?.box.closest("details")?.setAttribute("open", "");
  box?.box.scrollIntoView({ block: "center" });
}

const found = await kept.load();
for (const box of document.querySelectorAll(".example")) {
  examples.push(identityOf(box) ? new Editor(box, identityOf(box)) : new Example(box));
}
for (const box of document.querySelectorAll(".source[data-key]")) {
  sources.push(new Source(box, identityOf(box)));
}
for (const box of document.querySelectorAll(".experiment")) experiments.push(new Experiment(box));
const foot = document.querySelector("article").appendChild(element("div"));
const work = new Work(reload);
const banner = new Banner(reload, () => work.open());
views.push(banner);
adopt(found);
goToBox();

// Another tab may have edited this page. Typing here must not then bring back an older text.
addEventListener("storage", reload);
addEventListener("pageshow", (event) => event.persisted && reload());
addEventListener("hashchange", goToBox);
