// The page's boxes, and the edits to the source that they run on.
import { PAGE } from "./kept.js";
import * as python from "./python.js";

export const examples = [];
export const sources = [];
export const experiments = [];
export const problems = [];
export const views = []; // whatever else shows the edits, or depends on them

/** The edits that were made on other pages, and whether the reader has asked for them here. */
export const elsewhere = { edits: [], areInUse: false };

export const ownEdits = () => sources.filter(({ draft }) => draft.isEdited).map(({ edit }) => edit);

/** Those in use. This page's come last, and so prevail. */
export const edits = () => [...(elsewhere.areInUse ? elsewhere.edits : []), ...ownEdits()];

/** An edit as Python takes it, from a box of the catalogue and the reader's code. */
export function editOf({ module, names, original }, code) {
  return { module, names, original, code };
}

/** The definitions that an edit changes. A box quotes them in the order of its names. */
export function changedNames({ module, names, original, code }) {
  const parts = (text) => text.split(/\n\n+(?=def |class |@)/).map((part) => part.trim());
  const changed = names.filter((_, k) => !parts(code).includes(parts(original)[k]));
  const prefix = (name) => (/^[A-Z]/.test(name) ? "" : `${module.split(".")[1]}.`);
  return (changed.length ? changed : names).map((name) => prefix(name) + name);
}

export const inWords = (some) => [...new Set(some.flatMap(changedNames))].join(", ");

export function refresh() {
  for (const box of [...sources, ...examples, ...experiments, ...views]) box.show();
  document.body.classList.toggle("library-edited", edits().length > 0);
}

/** Bring a box of the catalogue into view and give it the focus, if it is on this page. */
export function goToBox({ page, id }) {
  const box = page === PAGE ? document.getElementById(id) : null;
  box?.closest("details")?.setAttribute("open", "");
  box?.scrollIntoView();
  box?.querySelector(".controls button").focus({ preventScroll: true });
}

/** Run a request, by default on the edits in use. An edit that is refused shows as an error. */
export async function run(request, listeners) {
  const result = await python.run({ edits: edits(), ...request }, listeners);
  if (!result.broken) return result;
  listeners.onOutput("error", result.broken);
  throw new Error("Nothing ran, because of a mistake in an edit to the source.");
}
