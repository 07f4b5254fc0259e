// Browsers load neither modules nor workers from file://, so there the page stays as it was built.
if (location.protocol.startsWith("http")) {
  document.documentElement.dataset.page = document.currentScript.dataset.page;
  const first = document.querySelector(".example, .source[data-key], .playground");
  const scripts = [import("./boxes.js")];
  if (document.querySelector(".playground")) scripts.push(import("./playground.js"));
  Promise.all(scripts).catch(() => {
    const note = Object.assign(document.createElement("p"), { className: "note", role: "alert" });
    note.append("The controls that run this page's code could not be loaded. Reload to try again.");
    first?.before(note);
  });
}
