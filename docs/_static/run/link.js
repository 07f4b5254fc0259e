// The playground's settings in the page's address. docs/playground.rst describes the format.
// Whatever is read from a link is a number within its limits, so no link can carry code.
const VERSION = "1";
export const MOST_POINTS = 50; // of each class

/** The defaults, changed as the address says. Throws if the address is unsound. */
export function read(defaults, limits) {
  const query = new URLSearchParams(location.search);
  const settings = structuredClone(defaults);
  for (const name of Object.keys(defaults).filter((name) => query.has(name))) {
    if (query.get("v") !== VERSION) throw new Error("it is for another version of the book");
    const isList = Array.isArray(defaults[name]);
    const words = query.get(name) ? query.get(name).split(",") : [];
    const numbers = words.map((word) => (/^\d+(\.\d{1,6})?$/.test(word) ? Number(word) : NaN));
    const { least, most, whole } = isList ? { least: 0, most: 10 } : limits[name];
    if (!numbers.every((a) => a >= least && a <= most && (!whole || Number.isInteger(a)))) {
      throw new Error(`${name} takes ${whole ? "whole " : ""}numbers from ${least} to ${most}`);
    }
    if (isList ? numbers.length % 2 || numbers.length > 2 * MOST_POINTS : numbers.length !== 1) {
      throw new Error(`${name} takes ${isList ? `up to ${MOST_POINTS} pairs` : "one number"}`);
    }
    const pairs = numbers.flatMap((a, i) => (i % 2 ? [] : [[a, numbers[i + 1]]]));
    settings[name] = isList ? pairs : numbers[0];
  }
  return settings;
}

/** All settings go in, or none, so that a link outlives a change to the book's own. */
export function write(settings, defaults, anchor) {
  const query = new URLSearchParams(location.search);
  query.delete("v");
  for (const [name, value] of Object.entries(settings)) {
    if (same(settings, defaults)) query.delete(name);
    else query.set(name, [value].flat(2).join(","));
  }
  const search = `${query}` && `?v=${VERSION}&${query}`.replaceAll("%2C", ",");
  history.replaceState(null, "", `${location.pathname}${search}#${anchor}`);
}

export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
