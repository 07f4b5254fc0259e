// A browser does not say why it refused a script. So after a failure, ask the server again.
const SCRIPT = { pattern: /^(text|application)\/(x-)?(java|ecma)script/i, name: "text/javascript" };
const WASM = { pattern: /^application\/wasm$/i, name: "application/wasm" };
const TYPES = { js: SCRIPT, mjs: SCRIPT, wasm: WASM };

/** What is wrong with the first of these addresses that has a fault, or "" if none shows one. */
export async function whyNotLoaded(addresses) {
  const reasons = await Promise.all(addresses.map((address) => faultOf(address).catch(() => "")));
  return reasons.find(Boolean) ?? "";
}

async function faultOf(address) {
  const name = address.split("/").at(-1);
  const wanted = TYPES[name.split(".").at(-1)];
  const method = wanted === SCRIPT ? "GET" : "HEAD"; // GET also replaces a bad copy in the cache.
  const signal = AbortSignal.timeout(5000);
  const response = await fetch(address, { method, cache: "reload", signal });
  if (response.status === 404) {
    return `The server has no ${name}. The book may have been updated: reload this page.`;
  }
  const type = response.headers.get("Content-Type") ?? "no type";
  if (!response.ok || !wanted || wanted.pattern.test(type)) return "";
  return `The web server sends ${name} as ${type}, and must send it as ${wanted.name}.`;
}
