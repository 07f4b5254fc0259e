// The page's side of the worker, which starts on first use. To stop it is to throw it away.
import { whyNotLoaded } from "./diagnosis.js";
import { addressOf } from "./files.js";

const PATIENCE = 60_000; // milliseconds of silence, after which a download counts as failed
const SLOW = 3000; // milliseconds, after which a run may be an endless loop
const ADVICE = "Check the connection, and try again.";
let worker = null;
let jobs = [];
let loaded = false;
let hasFailed = false;
let silence = null;
let slowness = null;

/**
 * Run a request, and give its result: replay.py describes both. Rejects if Python is stopped, or
 * fails, before it is done. The listeners hear how it goes: onStatus of loading and waiting,
 * onStart, onRunning with the place of each example, onOutput, and onSlow if it takes long.
 */
export function run(request, listeners) {
  const { onStatus } = listeners;
  worker ??= start();
  if (!loaded) onStatus("Loading Python (13 MB the first time)…");
  else if (jobs.length) onStatus("Waiting for other code on this page…");
  worker.postMessage(request);
  return new Promise((resolve, reject) => {
    jobs.push({ ...listeners, resolve, reject });
  });
}

export function stop(reason = "Stopped.") {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  clearTimeout(silence);
  clearTimeout(slowness);
  for (const job of jobs) job.reject(new Error(reason));
  worker = null;
  jobs = [];
  loaded = false;
}

export const isBusy = () => loaded && jobs.length > 0;

function begin(job) {
  job.onStart?.();
  slowness = setTimeout(() => job.onSlow?.(), SLOW);
}

function finish(job, result) {
  clearTimeout(slowness);
  job.resolve(result);
}

async function fail(cause) {
  if (loaded) return stop(`Python failed, and will start afresh next time. ${cause}`);
  const failed = worker;
  failed.onmessage = failed.onerror = null;
  clearTimeout(silence);
  const parts = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"];
  const pyodide = parts.map((name) => `${addressOf("pyodide")}/${name}`);
  const reason = await whyNotLoaded([addressOf("worker"), addressOf("python"), ...pyodide]);
  if (worker !== failed) return; // The reader has pressed Stop meanwhile.
  const brief = cause.trim().split("\n").at(-1).slice(0, 80);
  giveUp(reason || `${ADVICE} (${brief})`);
}

function giveUp(reason) {
  hasFailed = true;
  stop(`Python could not be loaded. ${reason}`);
}

function awaitMore() {
  clearTimeout(silence);
  if (!loaded) silence = setTimeout(() => giveUp(`The download has stalled. ${ADVICE}`), PATIENCE);
}

function start() {
  const options = { type: "module", name: hasFailed ? "afresh" : "" };
  const started = new Worker(addressOf("worker"), options);
  started.postMessage({ pyodide: addressOf("pyodide"), python: addressOf("python") });
  started.onerror = (event) => {
    event.preventDefault();
    fail(event.message ?? "a script is missing");
  };
  started.onmessage = ({ data: { kind, text } }) => {
    if (kind === "failed") return fail(text);
    if (kind === "loaded") {
      loaded = true;
      hasFailed = false;
    } else if (kind === "loading") showProgress(text);
    else if (kind === "started") begin(jobs[0]);
    else if (kind === "running") jobs[0].onRunning?.(Number(text));
    else if (kind === "done") finish(jobs.shift(), JSON.parse(text));
    else jobs[0].onOutput(kind, text);
    awaitMore();
  };
  awaitMore();
  return started;
}

function showProgress(amount) {
  if (!loaded) for (const job of jobs) job.onStatus(`Loading Python: ${amount}…`);
}
