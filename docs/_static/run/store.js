// The records of the reader's work, in localStorage: one for each edited box, so that two tabs
// cannot overwrite each other's. docs/playground.rst describes the format.
const VERSION = 2;
const PREFIX = "ngml-work:";
export const NOT_KEPT = "This browser will not keep your work. Download it from “Your work”.";
const refused = new Map(); // what the browser would not keep. It lasts until the reader leaves.

export const keyOf = ({ page, id }) => `${PREFIX}${page}:${id}`;

/** The records that this release understands, newest first. Any others are left as they are. */
export function records() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const stored = keys.filter((key) => !refused.has(key)).flatMap(read);
  return [...stored, ...refused.values()].sort((a, b) => b.time - a.time);
}

function read(key) {
  try {
    const record = understood(JSON.parse(localStorage.getItem(key)));
    return record && key === keyOf(record) ? [record] : [];
  } catch {
    return [];
  }
}

/** The record in today's version, or null if it is not one. */
export function understood(given) {
  const record = migrated(given ?? {});
  if (record.version !== VERSION || !Array.isArray(record.earlier)) return null;
  const codes = [record, ...record.earlier].map((work) => work?.code);
  const texts = [record.page, record.id, record.original, ...codes];
  const isWhole = texts.every(isText) && Number.isFinite(record.time);
  return isWhole && (!("problem" in record) || isProblem(record.problem)) ? record : null;
}

/** Is this a practice problem of version 1, from which a form can be made? */
function isProblem(problem) {
  if (problem?.version !== 1 || !Number.isInteger(problem.seed)) return false;
  const { question, html, blanks, result } = problem;
  if (!isText(question) || !isText(html) || !isListOf(blanks, isBlank)) return false;
  return !result || (isText(result.message) && isListOf(result.faults, Boolean));
}

function isBlank(blank) {
  if (!isText(blank?.label)) return false;
  if (blank.kind === "choice") return isListOf(blank.choices, isText);
  if (blank.kind !== "matrix") return ["number", "size"].includes(blank.kind);
  const isSide = (side) => Number.isInteger(side) && side > 0 && side <= 20;
  return isListOf(blank.shape, isSide) && blank.shape.length === 2;
}

const isText = (value) => typeof value === "string";
const isListOf = (value, isItem) => Array.isArray(value) && value.every(isItem);

/** Version 1 had room for one text, which Reset marked as set aside. */
function migrated({ reset, ...record }) {
  if (record.version !== 1) return record;
  const { code, solved, original } = record;
  const work = reset ? { code: original, solved: false, earlier: [{ code, solved }] } : {};
  return { ...record, version: 2, earlier: [], ...work };
}

/** Store a record in the place of an old one, which may have another key. */
export function write(fields, old) {
  const record = { version: VERSION, ...fields };
  refused.set(keyOf(record), record);
  try {
    localStorage.setItem(keyOf(record), JSON.stringify(record));
  } catch {
    return record;
  }
  if (localStorage instanceof Storage) refused.delete(keyOf(record));
  if (old && keyOf(old) !== keyOf(record)) discard(old);
  return record;
}

export const isRefused = (record) => refused.has(keyOf(record));

export function discard(record) {
  refused.delete(keyOf(record));
  localStorage.removeItem(keyOf(record));
}

export const isInUse = ({ code, original }) => code !== original;

/** All the code that the reader wrote in a record, the latest first. */
export function allWork(record) {
  const { code, solved, earlier } = record;
  return isInUse(record) ? [{ code, solved }, ...earlier.filter((w) => w.code !== code)] : earlier;
}
