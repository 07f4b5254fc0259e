// Browsers load neither modules nor workers from file://, so there the page stays as it was built.
if (location.protocol.startsWith("http")) {
  const { page } = document.currentScript.dataset;
  document.documentElement.dataset.page = page;
  const mayShowWork = document.querySelector(".example") || page === "index";
  import(mayShowWork ? "./example.js" : "./kept.js");
  if (document.querySelector(".playground")) import("./playground.js");
}
