// All the reader's work as one file. docs/playground.rst describes the format.
import * as kept from "./kept.js";
import * as store from "./store.js";

const FORMAT = "ngml-work";
const VERSION = 1;

export function asText() {
  return JSON.stringify({ format: FORMAT, version: VERSION, records: store.records() }, null, 1);
}

/** The records of a file. If any part of it cannot be read, this throws the reason. */
export function read(text) {
  let file = null;
  try {
    file = JSON.parse(text);
  } catch {
    throw new Error("it is not a file of ngml work, or it has been cut short");
  }
  if (file?.format !== FORMAT) throw new Error("it is not a file of ngml work");
  if (file.version !== VERSION) throw new Error("it is from a later version of the book");
  const records = Array.isArray(file.records) ? file.records.map(store.understood) : [null];
  if (records.includes(null)) throw new Error("it is damaged, or from a later version of the book");
  return records;
}

/** Add the records to this browser's. */
export function merge(records) {
  for (const theirs of records) {
    const { ours, merged } = plan(theirs);
    store.write(merged, ours);
  }
}

/**
 * What loading one record would do: this browser's record for the same box, if any, and the one
 * that would take its place. Where both have work in the box, the older is set aside.
 */
export function plan(theirs) {
  const ours = rivalOf(theirs);
  if (!ours) return { ours, merged: theirs };
  const [newer, older] = theirs.time > ours.time ? [theirs, ours] : [ours, theirs];
  const earlier = new Map([...newer.earlier, ...store.allWork(older)].map((w) => [w.code, w]));
  earlier.delete(newer.code);
  return { ours, merged: { ...newer, earlier: [...earlier.values()] } };
}

/** This browser's record for the same box. An edition may have given that box another id. */
function rivalOf(record) {
  const stored = store.records();
  const [home] = kept.match([record]).homes.keys();
  const twin = stored.find((other) => store.keyOf(other) === store.keyOf(record));
  return twin ?? kept.match(stored).homes.get(home);
}
