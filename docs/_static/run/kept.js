// Which box of the book each record of the reader's work belongs to.
import { catalogue } from "built";
import { element } from "./output.js";
import { allWork, isInUse, keyOf, records, write } from "./store.js";

const ALIKE = 0.5; // the share of words that a reworded example has in common with its old self
export const PAGE = document.documentElement.dataset.page;
export const ROOT = new URL("../../", import.meta.url).pathname;

/** Keep work on an example, in place of an old record. */
export function keep({ page, id, original, exercise }, work, old) {
  const others = examples.map((example) => example.id).filter((other) => other !== id);
  return write({ page, id, original, exercise, others, ...work, time: Date.now() }, old);
}

/** Give a box the book's code again, whichever page it is on. */
export function setAside(record) {
  const work = { code: record.original, solved: false, earlier: allWork(record), experiment: null };
  write({ ...record, ...work, time: Date.now() });
}

/** An edit to source that has changed since. It may no longer fit the rest of the library. */
export const isOutdated = (record, example) =>
  isSource(example) && isInUse(record) && record.original !== example.original;

/** The identity of a box of this page: its entry in the catalogue of the whole book's boxes. */
export const identityOf = (id) => examples.find((example) => example.id === id);

const examples = catalogue.filter(({ page }) => page === PAGE);

// A source box's id has its file in it. These are the ids of 0.3.0 whose functions are now elsewhere.
const MOVED = {
  "source-ngml.regression.normal_equation": "source-ngml.optimize.normal_equation.normal_equation",
  "source-ngml.regression.LinearRegression.train":
    "source-ngml.models.linear_regression.LinearRegression.train",
  "source-ngml.svm.landmarks.LandmarkSVM.train": "source-ngml.models.landmark_svm.LandmarkSVM.train",
  "source-ngml.svm.linear.LinearSVM.train_by_smo":
    "source-ngml.models.linear_svm.LinearSVM.train_by_smo",
  "source-ngml.svm.training.SVM.train": "source-ngml.models.svm_training.SVM.train",
  "source-ngml._solvers.interior_point.interior_point_steps":
    "source-ngml.models._solvers.interior_point.interior_point_steps",
};

// Ways in which a record may belong to an example, the surest first. Each gives a score, or 0.
const CLAIMS = [
  (record, example) => keyOf(record) === keyOf(example),
  (record, example) => isPractice(record) && record.id === example.id,
  (record, example) => isSource(record) && (MOVED[record.id] ?? record.id) === example.id,
  (record, example) => record.exercise && record.exercise === example.exercise,
  (record, example) => isNewTo(record, example) && hasSameCode(record, example),
  (record, example) => isNewTo(record, example) && resemblance(record, example),
];

const hasSameCode = (record, example) =>
  !isPractice(record) && record.original === example.original;

/** An example that stood beside the record's own cannot be a later form of it. */
const isNewTo = (record, example) => !record.others?.includes?.(example.id);

/** A function's source is known by its name alone: a like one is another function. */
export const isSource = ({ id }) => id.startsWith("source-");

export const isPractice = ({ id }) => id.startsWith("practice-");

/** Up to 0.3.0, a practice problem was answered by editing an example. */
export const isOldAnswer = ({ original }) => /^problem(_\d+)?\.check\(/.test(original);

function resemblance(record, example) {
  if ((record.exercise ?? "") !== example.exercise || [record, example].some(isSource)) return 0;
  const [a, b] = [record, example].map(({ original }) => new Set(original.match(/[\w.]+/g)));
  const share = [...a].filter((word) => b.has(word)).length / new Set([...a, ...b]).size;
  const least = record.page === example.page ? ALIKE : (1 + ALIKE) / 2;
  return share >= least ? share : 0;
}

/** A Map from examples to their records, and the records that have no example. */
export function match(stored) {
  const homes = new Map();
  const strays = new Set(stored);
  for (const claim of CLAIMS) {
    const pairs = [...strays].flatMap((record) =>
      catalogue.map((example) => ({ record, example, score: Number(claim(record, example)) })),
    );
    const claimed = pairs.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
    for (const { record, example } of claimed) {
      if (!homes.has(example) && strays.delete(record)) homes.set(example, record);
    }
  }
  return { homes, strays: [...strays] };
}

/** Read the store, and tick the menu. Strays go to their old page or, if it is gone, the first. */
export function load() {
  const { homes, strays } = match(records());
  tickMenu(homes);
  const isGone = (page) => !catalogue.some((example) => example.page === page);
  const pageOf = ({ page }) => (isGone(page) ? "index" : page);
  return { homes, strays: strays.filter((record) => isInUse(record) && pageOf(record) === PAGE) };
}

function tickMenu(homes) {
  for (const link of document.querySelectorAll(".sidebar-tree a")) {
    const isLinked = ({ page }) => link.pathname === `${ROOT}${page}.html`;
    const tasks = catalogue.filter((example) => example.exercise && isLinked(example));
    const solved = tasks.filter((task) => homes.get(task)?.solved).length;
    link.querySelector(".tick")?.remove();
    if (!solved) continue;
    const title = `${solved} of ${tasks.length} coding exercises solved`;
    const tick = solved < tasks.length ? `✓ ${solved}/${tasks.length}` : "✓";
    link.append(element("span", { className: "tick", role: "img", title }, tick));
  }
}
