// Gives each box of the page its controls, and the work that was kept for it.
import { Banner } from "./banner.js";
import { button, focusInView } from "./button.js";
import { Editor, Example } from "./example.js";
import { Experiment } from "./experiment.js";
import * as kept from "./kept.js";
import { controls, element, listing } from "./output.js";
import { examples, experiments, goToBox, problems, refresh, sources, views } from "./page.js";
import { Practice } from "./practice.js";
import { Source } from "./source.js";
import * as store from "./store.js";
import { Work } from "./work.js";

const { identityOf } = kept;

/** Work is never dropped unasked, even if the book has lost its box. */
function stray(record) {
  const box = element("div", { className: "stray" });
  const discard = button("Discard", () => {
    store.discard(record);
    box.remove();
    focusInView();
  });
  box.append(
    element("p", {}, originOf(record)),
    ...store.allWork(record).map(({ code }) => listing(code)),
    controls(discard),
  );
  return box;
}

function originOf(record) {
  if (kept.isOldAnswer(record)) return "Your answer to a practice problem, in an earlier edition:";
  if (kept.isPractice(record)) return "You wrote this for a problem that the book no longer has:";
  const place = kept.isSource(record) ? "a box of source" : "an example";
  return `You wrote this in ${place} that the book no longer has:`;
}

function reload() {
  const { homes, strays } = kept.load();
  for (const { draft } of [...sources, ...examples]) draft?.adopt(homes.get(draft.identity));
  for (const problem of problems) problem.adopt(homes.get(problem.identity));
  foot.replaceChildren(...strays.map(stray));
  banner.adopt(homes);
  refresh();
}

for (const box of document.querySelectorAll(".example")) {
  examples.push(box.id ? new Editor(box, identityOf(box.id)) : new Example(box));
}
for (const box of document.querySelectorAll(".source[data-key]")) {
  sources.push(new Source(box, identityOf(box.id)));
}
for (const box of document.querySelectorAll(".experiment")) experiments.push(new Experiment(box));
for (const box of document.querySelectorAll(".practice")) problems.push(new Practice(box));
const foot = document.querySelector("article").appendChild(element("div"));
const work = new Work(reload);
const banner = new Banner(reload, (opener) => work.open(opener));
views.push(banner);
reload();

// "Your work" links to a box on another page by its id.
const linked = identityOf(location.hash.slice(1));
if (linked && performance.getEntriesByType("navigation")[0]?.type === "navigate") goToBox(linked);

// Another tab may have edited this page. Typing here must not then bring back an older text.
addEventListener("storage", reload);
addEventListener("pageshow", (event) => event.persisted && reload());
