// Python, off the page's thread. It takes one request at a time, in the order of arrival.
import { loadPyodide } from "../runtime/pyodide/pyodide.mjs";

async function download(name) {
  const response = await fetch(`../runtime/${name}`, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function load() {
  const [python, wheel] = await Promise.all([loadPyodide(), download("ngml.whl")]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(wheel, "wheel", { extractDir });
  python.FS.mkdir(`${extractDir}/book`);
  for (const name of ["execute.py", "replay.py"]) {
    python.FS.writeFile(`${extractDir}/book/${name}`, await download(name));
  }
  return python.pyimport("book.replay").Page();
}

const loading = load();

onmessage = async ({ data }) => {
  try {
    const page = await loading;
    postMessage({ kind: "started" });
    page.run(JSON.stringify(data), (kind, text) => postMessage({ kind, text }));
    postMessage({ kind: "done" });
  } catch (error) {
    postMessage({ kind: "failed", text: error.message });
  }
};
