// The files that are loaded on first use. runtime.py gives each a name that follows its content.
import { files } from "built";
import { whyNotLoaded } from "./diagnosis.js";

export const addressOf = (name) => new URL(files[name], import.meta.url).href;

let failures = 0; // A browser remembers an import that failed, so the next needs a new address.

/** Import "editor" or "temml". If that fails, the error's message says what to do. */
export async function load(name) {
  try {
    return await import(failures ? `${addressOf(name)}?${failures}` : addressOf(name));
  } catch {
    failures += 1;
    const reason = await whyNotLoaded([addressOf(name)]);
    throw new Error(reason || "Check the connection, and try again.");
  }
}
