// Browsers load neither modules nor workers from file://, so there the page stays as it was built.
if (location.protocol.startsWith("http")) {
  import("./example.js");
  import("./playground.js");
}
