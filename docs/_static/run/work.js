// The dialog "Your work": all that the reader has written, to read, to download and to load again.
import { catalogue } from "built";
import * as backup from "./backup.js";
import { button, focusInView } from "./button.js";
import * as kept from "./kept.js";
import { controls, element, folded, listing, say } from "./output.js";
import * as page from "./page.js";
import * as store from "./store.js";

const WHY = `Your work is kept only in this browser, which may delete it: Safari does after a week
  without a visit. Download a copy, to keep or to load on another machine.`;

export class Work {
  /** reload has the page read the kept work again. */
  constructor(reload) {
    this.reload = reload;
    const chooser = element("input", { type: "file", hidden: true });
    chooser.addEventListener("change", async () => {
      if (chooser.files.length) await this.offer(chooser.files[0]);
      chooser.value = ""; // so that the same file can be chosen again
    });
    this.status = element("p", { role: "status", tabIndex: -1 });
    this.list = element("div");
    this.box = element("dialog", { className: "work", ariaLabel: "Your work" });
    const buttons = controls(
      button("Download", download),
      button("Load a file", () => chooser.click()),
      button("Close", () => this.box.close()),
    );
    const head = [element("h2", {}, "Your work"), element("p", {}, WHY)];
    this.box.append(...head, buttons, chooser, this.status, this.list);
    this.box.addEventListener("close", () => this.returnFocus());
    document.body.append(this.box);
    const opener = button("Your work", () => this.open(opener));
    document.querySelector(".sidebar-tree").before(controls(opener));
  }

  /** The opener is the button that gets the focus back. */
  open(opener) {
    this.opener = opener;
    this.showKept("");
    this.box.showModal();
  }

  /** The news that the dialog has closed may come late, when the reader is typing in a box. */
  returnFocus() {
    const focused = document.activeElement;
    const hasMovedOn = focused !== document.body && !this.box.contains(focused);
    if (!this.opener || hasMovedOn) return;
    this.opener.focus({ preventScroll: true });
    if (document.activeElement !== this.opener) focusInView(); // It has been hidden since.
  }

  showKept(news) {
    const records = store.records();
    say(this.status, news || (records.length ? "" : "You have not edited anything yet."));
    this.list.replaceChildren(...this.entries(records, stateOf));
    if (news) this.status.focus(); // The button that was pressed may have gone.
  }

  /** A file's code is shown as text, and nothing is stored until the reader agrees. */
  async offer(file) {
    let records = [];
    try {
      records = backup.read(await file.text());
    } catch (error) {
      return this.showKept(`${file.name} was not loaded: ${error.message}.`);
    }
    const yes = button("Add it to my work", () => this.add(records));
    const no = button("Cancel", () => this.showKept("Nothing was loaded."));
    const risk = "Its code will run when you run the examples, so add only a file that you trust.";
    say(this.status, `${file.name} holds the work below. ${risk}`);
    this.list.replaceChildren(controls(yes, no), ...this.entries(records, fateOf));
  }

  add(records) {
    backup.merge(records);
    this.reload();
    const isRefused = store.records().some(store.isRefused);
    this.showKept(`The work was added.${isRefused ? " This browser will not keep it." : ""}`);
  }

  entries(records, describe) {
    const { homes, strays } = kept.match(records);
    const placed = catalogue.filter((box) => homes.has(box)).map((box) => [homes.get(box), box]);
    return [...placed, ...strays.map((record) => [record])].map(([record, box]) => {
      const texts = store.allWork(record).flatMap(({ code }) => {
        const label = code === record.code ? "Latest:" : "Set aside:";
        return [element("p", {}, label), listing(code)];
      });
      const place = box ? element("p", {}, this.linkTo(box)) : "";
      const name = `${box?.title ?? record.page}, ${nameOf(record, box)}`;
      return folded(`${name}: ${describe(record, box)}`, element("div", {}, ...texts, place));
    });
  }

  linkTo(box) {
    const link = element("a", { href: `${kept.ROOT}${box.page}.html#${box.id}` }, "Go to its box");
    link.addEventListener("click", () => {
      this.opener = null; // The focus goes to the box.
      this.box.close();
      page.goToBox(box);
    });
    return link;
  }
}

function nameOf(record, box) {
  if (kept.isPractice(record) || kept.isOldAnswer(record)) return "a practice problem";
  if (!kept.isSource(record)) return box?.exercise ? `the exercise ${box.exercise}` : "an example";
  if (!box) return record.id.replace("source-ngml.", "");
  const isCurrent = store.isInUse(record) && !kept.isOutdated(record, box);
  return page.inWords([page.editOf(box, isCurrent ? record.code : "")]);
}

function stateOf(record, box) {
  if (!box && kept.isOldAnswer(record)) return "answered in an earlier edition";
  if (!box) return "its box is no longer in the book";
  if (kept.isPractice(record)) return record.solved ? "solved" : "not solved yet";
  if (kept.isOutdated(record, box)) return "not in use, since the source has changed";
  if (!store.isInUse(record)) return "set aside";
  return record.earlier.length ? `in use, and ${record.earlier.length} set aside` : "in use";
}

/** What loading this record of a file will do, in words. */
function fateOf(theirs, box) {
  const { ours, merged } = backup.plan(theirs);
  const known = ours ? store.allWork(ours).map(({ code }) => code) : [];
  if (ours && store.isInUse(ours) === store.isInUse(merged) && isSameWork(ours, merged)) {
    if (store.allWork(theirs).every(({ code }) => known.includes(code))) return "is already here";
    if (ours.code === theirs.code) return "will add to what is set aside";
    return `will be set aside${ours.time >= theirs.time ? ", since your work here is newer" : ""}`;
  }
  const state = stateOf(merged, box);
  if (!ours || !store.isInUse(ours)) return `will be added (${state})`;
  if (!store.isInUse(merged)) return "will be set aside, and so will your older work here";
  return `will replace your older work here, which is set aside (${state})`;
}

const isSameWork = (a, b) => a.code === b.code || !store.isInUse(a);

function download() {
  const href = URL.createObjectURL(new Blob([backup.asText()], { type: "application/json" }));
  element("a", { href, download: "ngml-work.json" }).click();
}
