// The page's side of the worker, which starts on first use. To stop it is to throw it away.
let worker = null;
let jobs = [];

/** Run {code, earlier, keepGoing}. Rejects if Python is stopped, or fails, before it is done. */
export function run(request, { onStatus, onOutput }) {
  if (!worker) onStatus("Loading Python (13 MB the first time)…");
  else if (jobs.length) onStatus("Waiting for other code on this page…");
  worker ??= start();
  worker.postMessage(request);
  return new Promise((resolve, reject) => jobs.push({ onStatus, onOutput, resolve, reject }));
}

export function stop(reason = "Stopped.") {
  if (worker) worker.onmessage = null;
  worker?.terminate();
  for (const job of jobs) job.reject(new Error(reason));
  [worker, jobs] = [null, []];
}

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onerror = () => stop("Python could not be loaded. Check the connection, and try again.");
  started.onmessage = ({ data: { kind, text } }) => {
    if (kind === "started") jobs[0].onStatus("Running…");
    else if (kind === "done") jobs.shift().resolve();
    else if (kind === "failed") stop(`Python failed, and will start afresh next time. ${text}`);
    else jobs[0].onOutput(kind, text);
  };
  return started;
}
