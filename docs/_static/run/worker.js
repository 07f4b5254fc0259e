// Python, off the page's thread. It takes one request at a time, in the order of arrival.
import { loadPyodide } from "../runtime/pyodide/pyodide.mjs";

const BOOK = ["blank.py", "execute.py", "library.py", "replay.py", "vetting.py", "working.py"];
const fail = (error) => postMessage({ kind: "failed", text: error.message });

// Pyodide only logs a download or a compilation that fails, and then waits for ever. So both are
// watched here. After a failure, the browser's cache may hold the broken file.
const [plainFetch, compile] = [fetch, WebAssembly.instantiateStreaming];
const afresh = self.name === "afresh" ? { cache: "reload" } : {};
let received = 0;

WebAssembly.instantiateStreaming = (...given) => watched(compile(...given));
self.fetch = (url, options) => {
  const answer = plainFetch(url, { ...options, ...afresh });
  watched(answer.then((response) => follow(response.clone())));
  return answer;
};

function watched(promise) {
  promise.catch(fail);
  return promise;
}

async function follow({ ok, url, status, body }) {
  if (!ok) throw new Error(`${url.split("/").at(-1)}: error ${status}`);
  const reader = body.getReader();
  for (let chunk; !(chunk = await reader.read()).done; ) {
    received += chunk.value.length;
    postMessage({ kind: "loading", text: `${Math.floor(received / 1e6)} of 13 MB` });
  }
}

async function download(name) {
  const response = await fetch(`../runtime/${name}`, { cache: "no-cache" });
  return new Uint8Array(await response.arrayBuffer());
}

async function load() {
  const [python, wheel, ...files] = await Promise.all([
    loadPyodide(),
    ...["ngml.whl", ...BOOK].map(download),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(wheel, "wheel", { extractDir });
  python.FS.mkdir(`${extractDir}/book`);
  BOOK.forEach((name, i) => python.FS.writeFile(`${extractDir}/book/${name}`, files[i]));
  const page = python.pyimport("book.replay").Page();
  postMessage({ kind: "loaded" });
  return page;
}

const loading = load();

onmessage = async ({ data }) => {
  try {
    const page = await loading;
    postMessage({ kind: "started" });
    const text = page.run(JSON.stringify(data), (kind, text) => postMessage({ kind, text }));
    postMessage({ kind: "done", text });
  } catch (error) {
    fail(error);
  }
};
