// All that every page loads. The editor, Temml and Python wait for their first use.
import "./boxes.js";
import "./playground.js";
