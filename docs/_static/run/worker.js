// Python, off the page's thread. The first message has the addresses of Pyodide's folder and of
// the Python files. Each later one is a request, and they are taken in the order of arrival.
const fail = (error) => postMessage({ kind: "failed", text: error.message });

// Pyodide only logs a download or a compilation that fails, and then waits for ever. So both are
// watched here. After a failure, the browser's cache may hold the broken file.
const plainFetch = fetch;
const compile = WebAssembly.instantiateStreaming;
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

async function load(addresses) {
  const { loadPyodide } = await import(`${addresses.pyodide}/pyodide.mjs`);
  const [python, archive] = await Promise.all([
    loadPyodide({ indexURL: addresses.pyodide }),
    fetch(addresses.python).then((response) => response.arrayBuffer()),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(archive, "zip", { extractDir });
  const page = python.pyimport("book.replay").Page();
  postMessage({ kind: "loaded" });
  return page;
}

async function answer(loading, request) {
  const page = await loading;
  postMessage({ kind: "started" });
  const text = page.run(JSON.stringify(request), (kind, text) => postMessage({ kind, text }));
  postMessage({ kind: "done", text });
}

onmessage = ({ data: addresses }) => {
  const loading = load(addresses);
  onmessage = ({ data: request }) => answer(loading, request).catch(fail);
};
