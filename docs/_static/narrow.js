// Where there is little room: figures keep their text legible, and whatever scrolls says so.
{
  const SCROLLERS =
    "pre, .cm-scroller, .maths, .output-working :is(.line, p), .table-wrapper, .context";
  const LEGIBLE = 11; // pixels on the screen
  const SVG = "http://www.w3.org/2000/svg";
  const originals = new WeakMap(); // from an output to its figure as ngml drew it

  function markOverflow(box) {
    const hidden = box.scrollWidth - box.clientWidth;
    const scrolls = hidden > 2 && /auto|scroll/.test(getComputedStyle(box).overflowX);
    box.toggleAttribute("data-more-left", scrolls && box.scrollLeft > 2);
    box.toggleAttribute("data-more-right", scrolls && box.scrollLeft < hidden - 2);
    box.toggleAttribute("data-scrolls", scrolls);
  }

  /** A figure shrinks as a whole, text and all. So enlarge the text, and make room for it. */
  function fitFigure(output) {
    const width = output.clientWidth;
    if (!originals.has(output)) originals.set(output, { svg: output.querySelector("svg") });
    const original = originals.get(output);
    if (!width || !original.svg || width === original.fittedTo) return;
    original.fittedTo = width;
    const zoom = width / original.svg.viewBox.baseVal.width;
    const svg = 12 * zoom < LEGIBLE - 1 ? original.svg.cloneNode(true) : original.svg;
    if (output.querySelector("svg") !== svg) output.replaceChildren(svg);
    output.classList.toggle("refitted", svg !== original.svg);
    if (svg === original.svg) return;

    liftCaptions(svg);
    const labels = [...svg.querySelectorAll("text")];
    for (const label of labels) label.style.fontSize = `${LEGIBLE / zoom}px`;
    separate(labels, zoom);
    svg.querySelector(":scope > rect")?.remove(); // the paper, which the output now provides
    const { x, y, width: across, height } = svg.getBBox();
    svg.setAttribute("viewBox", `${x - 10} ${y - 6} ${across + 20} ${height + 12}`);
    svg.removeAttribute("height");
  }

  /** The title, the legend and the notes become HTML, which can wrap. */
  function liftCaptions(svg) {
    const caption = (className, ...content) => {
      const node = Object.assign(document.createElement("div"), { className });
      node.append(...content);
      return node;
    };
    const title = svg.querySelector(":scope > text[font-size='16']");
    const legend = caption("legend");
    while (svg.lastElementChild.matches("text[text-anchor=start], g[transform]:has(> text)")) {
      const entry = svg.lastElementChild;
      const sample = document.createElementNS(SVG, "svg");
      sample.setAttribute("viewBox", "-13 -8 26 16");
      sample.append(...entry.querySelectorAll(":scope > :not(text)"));
      const words = entry.textContent;
      legend.prepend(entry.matches("g") ? caption("key", sample, words) : caption("remark", words));
      entry.remove();
    }
    svg.before(caption("title", title?.textContent ?? ""));
    svg.after(legend);
    title?.remove();
  }

  /** Move the name of each axis clear of its ticks, and drop any tick that another would touch. */
  function separate(labels, zoom) {
    const boxOf = (label) => label.getBoundingClientRect();
    const touch = (a, b) =>
      a.left < b.right + 2 && b.left < a.right + 2 && a.top < b.bottom - 3 && b.top < a.bottom - 3;
    const ticks = labels.filter((label) => label.getAttribute("font-size") === "12");
    const shown = [];
    for (const tick of ticks) {
      tick.setAttribute("dy", tick.getAttribute("text-anchor") === "middle" ? 3 / zoom : 1 / zoom);
      const box = boxOf(tick);
      if (shown.some((other) => touch(box, other))) tick.remove();
      else shown.push(box);
    }
    for (const name of labels.filter((label) => label.getAttribute("font-size") === "14")) {
      const outwards = name.getAttribute("transform").includes("rotate(-90)") ? -1 : 1;
      for (let gap = 1; gap < 40; gap += 2) {
        const isClear = !shown.some((tick) => touch(boxOf(name), tick));
        name.setAttribute("dy", (outwards * (isClear ? gap + 2 : gap)) / zoom);
        if (isClear) break;
      }
    }
  }

  const article = document.querySelector("article");
  function fitAll() {
    article.querySelectorAll(".output-figure").forEach(fitFigure);
    article.querySelectorAll(SCROLLERS).forEach(markOverflow);
    changes.takeRecords(); // its own
  }
  let waiting = false;
  function fitSoon() {
    if (!waiting) requestAnimationFrame(() => ((waiting = false), fitAll()));
    waiting = true;
  }
  const changes = new MutationObserver(fitSoon);
  changes.observe(article, { childList: true, subtree: true });
  new ResizeObserver(fitSoon).observe(article);
  document.fonts.addEventListener("loadingdone", fitSoon);
  for (const type of ["scroll", "input"]) {
    article.addEventListener(type, ({ target }) => markOverflow(target), true);
  }
  fitAll();
}
