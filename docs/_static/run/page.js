// The page's boxes, and what they must know of each other.
import * as python from "./python.js";

export const examples = [];
export const sources = [];
export const experiments = [];

export const editedSources = () => sources.filter(({ draft }) => draft.isEdited);

/** The functions that the reader has changed, in words. */
export const yours = () => editedSources().map(({ title }) => title).join("; ");

export function refresh() {
  for (const box of [...sources, ...examples, ...experiments]) box.show();
  document.body.classList.toggle("library-edited", editedSources().length > 0);
}

/** Run a request on the library as the source boxes now have it. */
export async function run(request, listeners) {
  const edits = editedSources().map(({ edit }) => edit);
  const result = await python.run({ ...request, edits }, listeners);
  if (result.broken) throw new Error(`Your edit (${yours()}) cannot be loaded. ${result.broken}`);
  return result;
}
