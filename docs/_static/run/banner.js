// The bar at the foot of the window, which says on every page what the reader has edited.
import { button, focusInView } from "./button.js";
import * as kept from "./kept.js";
import { controls, element, say } from "./output.js";
import * as page from "./page.js";
import * as python from "./python.js";
import { isInUse } from "./store.js";

export class Banner {
  /** reload reads the kept work again, and showWork lists it. */
  constructor(reload, showWork) {
    Object.assign(this, { reload, records: [] });
    this.words = element("p", { role: "status" });
    this.use = button("", () => this.useHere(!page.elsewhere.areInUse));
    this.aside = button("Put them aside", () => this.putAside());
    const opener = button("Your work", () => showWork(opener));
    const buttons = controls(this.use, this.aside, opener);
    this.box = element("aside", { className: "edits", ariaLabel: "Your edits", hidden: true });
    this.box.append(this.words, buttons);
    document.querySelector("article").append(this.box);
  }

  /** Take the edits of other pages from the Map of boxes to records. The latest comes last. */
  adopt(homes) {
    const isOther = ([box, record]) => box.page !== kept.PAGE && isInUse(record);
    const all = [...homes].filter((home) => kept.isSource(home[0]) && isOther(home));
    all.sort(([, a], [, b]) => a.time - b.time);
    const usable = all.filter(([box, record]) => !kept.isOutdated(record, box));
    this.records = usable.map(([, record]) => record);
    const edits = usable.map(([box, { code }]) => page.editOf(box, code));
    // The reader agreed to run the edits as they stood. A file or another tab may bring others.
    if (JSON.stringify(edits) !== JSON.stringify(page.elsewhere.edits)) {
      page.elsewhere.areInUse = false;
    }
    page.elsewhere.edits = edits;
  }

  useHere(areInUse) {
    if (python.isBusy()) python.stop();
    page.elsewhere.areInUse = areInUse;
    page.refresh();
  }

  putAside() {
    if (python.isBusy()) python.stop();
    for (const { draft } of page.sources) if (draft.isEdited) draft.replace(draft.original);
    this.records.forEach(kept.setAside);
    this.reload();
    focusInView();
  }

  show() {
    const { edits, areInUse } = page.elsewhere;
    const canRun = document.querySelector(".example.editable, .playground");
    const state = canRun ? `, and ${areInUse ? "" : "not "}in use here` : "";
    const [own, others] = [page.ownEdits(), edits].map(page.inWords);
    const sentences = [
      own && `You have edited ${own} on this page.`,
      others && `Edited on other pages${state}: ${others}.`,
    ];
    say(this.words, sentences.join(" ").trim());
    this.box.hidden = !own && !others;
    this.use.hidden = !others || !canRun;
    this.use.textContent = areInUse ? "Stop using them here" : "Use them here";
  }
}
