// Browsers load neither modules nor workers from file://, so there the page stays as it was built.
import { main } from "built";
import { whyNotLoaded } from "./diagnosis.js";

if (location.protocol.startsWith("http")) {
  document.documentElement.dataset.page = document.currentScript.dataset.page;
  const address = new URL(main, document.currentScript.src).href;
  import(address).catch(async (error) => {
    console.error(error);
    const reason = (await whyNotLoaded([address])) || "Reload to try again.";
    const note = Object.assign(document.createElement("p"), { className: "note", role: "alert" });
    note.append(`The controls that run this page's code could not be loaded. ${reason}`);
    document.querySelector(".example, .source[data-key], .playground, .practice")?.before(note);
  });
}
