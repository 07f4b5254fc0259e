// The reader's work, kept in localStorage: one record for each edited box, so that two tabs
// cannot overwrite each other's. docs/playground.rst describes the format.
import { element } from "./output.js";

const VERSION = 2;
const PREFIX = "ngml-work:";
const ALIKE = 0.5; // the share of words that a reworded example has in common with its old self
const PAGE = document.documentElement.dataset.page;

const keyOf = ({ page, id }) => `${PREFIX}${page}:${id}`;

/** The records that this release understands, newest first. Any others are left as they are. */
function records() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.flatMap(read).sort((a, b) => b.time - a.time);
}

function read(key) {
  try {
    const record = migrated(JSON.parse(localStorage.getItem(key)));
    const texts = [record.original, ...[record, ...record.earlier].map(({ code }) => code)];
    const isWhole = texts.every((text) => typeof text === "string");
    return record.version === VERSION && isWhole && key === keyOf(record) ? [record] : [];
  } catch {
    return [];
  }
}

/** Version 1 had room for one text, which Reset marked as set aside. */
function migrated({ reset, ...record }) {
  if (record.version !== 1) return record;
  const { code, solved, original } = record;
  const work = reset ? { code: original, solved: false, earlier: [{ code, solved }] } : {};
  return { ...record, version: 2, earlier: [], ...work };
}

/** Keep work on an example, in place of an old record. Null if the browser refuses. */
export function keep(example, work, old) {
  const others = examples.map(({ id }) => id).filter((id) => id !== example.id);
  const record = { version: VERSION, ...example, others, ...work, time: Date.now() };
  try {
    localStorage.setItem(keyOf(record), JSON.stringify(record));
  } catch {
    return null;
  }
  if (old && keyOf(old) !== keyOf(record)) discard(old);
  return localStorage instanceof Storage ? record : null;
}

export function discard(record) {
  localStorage.removeItem(keyOf(record));
}

/** This page's examples and source boxes, in the form of the catalogue. */
export const examples = [...document.querySelectorAll("[data-key]")].map(({ dataset }) => ({
  page: PAGE,
  id: dataset.key,
  original: dataset.code,
  exercise: dataset.exercise ?? "",
}));

let catalogue = null;

/** The examples of the whole book, or null if the list cannot be had. */
async function wholeBook() {
  try {
    const address = new URL("../runtime/examples.json", import.meta.url);
    const options = { cache: "no-cache", signal: AbortSignal.timeout(5000) }; // the editors wait
    catalogue ??= await (await fetch(address, options)).json();
    return [...examples, ...catalogue.filter(({ page }) => page !== PAGE)];
  } catch {
    return null;
  }
}

// Ways in which a record may belong to an example, the surest first. Each gives a score, or 0.
const CLAIMS = [
  (record, example) => keyOf(record) === keyOf(example),
  (record, example) => isSource(record) && record.id === example.id,
  (record, example) => record.exercise && record.exercise === example.exercise,
  (record, example) => isNewTo(record, example) && record.original === example.original,
  (record, example) => isNewTo(record, example) && resemblance(record, example),
];

/** An example that stood beside the record's own cannot be a later form of it. */
const isNewTo = (record, example) => !record.others?.includes?.(example.id);

/** A function's source is known by its name alone: a like one is another function. */
const isSource = ({ id }) => id.startsWith("source-");

function resemblance(record, example) {
  if ((record.exercise ?? "") !== example.exercise || [record, example].some(isSource)) return 0;
  const [a, b] = [record, example].map(({ original }) => new Set(original.match(/[\w.]+/g)));
  const share = [...a].filter((word) => b.has(word)).length / new Set([...a, ...b]).size;
  const least = record.page === example.page ? ALIKE : (1 + ALIKE) / 2;
  return share >= least ? share : 0;
}

/** A Map from examples to their records, and the records that have no example. */
function match(stored, book) {
  const [homes, strays] = [new Map(), new Set(stored)];
  for (const claim of CLAIMS) {
    const pairs = [...strays].flatMap((record) =>
      book.map((example) => ({ record, example, score: Number(claim(record, example)) })),
    );
    const claimed = pairs.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
    for (const { record, example } of claimed) {
      if (!homes.has(example) && strays.delete(record)) homes.set(example, record);
    }
  }
  return { homes, strays: [...strays] };
}

/** Read the store, and tick the menu. Strays go to their old page or, if it is gone, the first. */
export async function load() {
  const stored = records();
  const book = stored.length ? await wholeBook() : null;
  const { homes, strays } = match(stored, book ?? examples);
  tickMenu(book ?? [], homes);
  const isGone = (page) => book && !book.some((example) => example.page === page);
  const pageOf = ({ page }) => (isGone(page) ? "index" : page);
  const isInUse = ({ code, original }) => code !== original;
  return { homes, strays: strays.filter((record) => isInUse(record) && pageOf(record) === PAGE) };
}

function tickMenu(book, homes) {
  const root = new URL("../../", import.meta.url).pathname;
  for (const link of document.querySelectorAll(".sidebar-tree a")) {
    const isLinked = ({ page }) => link.pathname === `${root}${page}.html`;
    const tasks = book.filter((example) => example.exercise && isLinked(example));
    const solved = tasks.filter((task) => homes.get(task)?.solved).length;
    link.querySelector(".tick")?.remove();
    if (!solved) continue;
    const title = `${solved} of ${tasks.length} coding exercises solved`;
    const tick = solved < tasks.length ? `✓ ${solved}/${tasks.length}` : "✓";
    link.append(element("span", { className: "tick", role: "img", title }, tick));
  }
}

export const atStart = load();
