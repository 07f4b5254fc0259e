// Temml typesets the maths that Python writes in the page. It is loaded on first use.
export { default } from "temml";
