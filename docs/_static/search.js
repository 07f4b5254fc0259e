// Search: excerpts that keep their formulas whole, and highlights that leave figures alone.
{
  const BLOCKS = "p, dt, pre, h1, h2, h3, h4, svg > title";
  const AROUND = 140; // characters of an excerpt on each side of the hit

  /** Sphinx skips text in this class. It would throw on a figure's title, and split a style. */
  function protect(root) {
    for (const node of root.querySelectorAll("svg *, math *, style, script")) {
      if (node.firstChild) node.classList.add("nohighlight");
    }
  }

  /** The first block with the most of the words. A sentence comes before a heading or code. */
  function bestBlock(article, words) {
    const score = (block) => {
      const text = block.textContent.toLowerCase();
      const found = words.filter((word) => text.includes(word)).length;
      const isSentence = block.matches("p") && text.length > 60;
      return found + (isSentence || block.matches("dt:not(.sig)") ? 0.5 : 0);
    };
    const blocks = [...article.querySelectorAll(BLOCKS)];
    return blocks.reduce((best, block) => (score(block) > score(best) ? block : best), blocks[0]);
  }

  /** A block's words and formulas. A formula is one piece, which is shown whole or not at all. */
  function piecesOf(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data.match(/\s+|\S+/g) ?? [];
    return node.localName === "math" ? [node] : [...node.childNodes].flatMap(piecesOf);
  }

  function around(pieces, words) {
    const texts = pieces.map((piece) => (piece.textContent ?? piece).toLowerCase());
    const hit = Math.max(0, texts.findIndex((text) => words.some((word) => text.includes(word))));
    let [start, end] = [hit, hit];
    for (let room = AROUND; start > 0 && room > 0; ) room -= texts[--start].length;
    for (let room = AROUND; end < texts.length && room > 0; ) room -= texts[end++].length;
    return [start ? "… " : "", ...pieces.slice(start, end), end < texts.length ? " …" : ""];
  }

  function excerpt(html, terms, anchor) {
    const article = new DOMParser().parseFromString(html, "text/html").querySelector("article");
    article.querySelectorAll(".headerlink, script, style, form").forEach((node) => node.remove());
    const words = [...terms].map((stem) => stem.replace(/i$/, "")); // as in "penalti"
    const target = (anchor && article.querySelector(`[id="${anchor.slice(1)}"]`)) || article;
    const best = target.matches("dt") ? target : (bestBlock(target, words) ?? target);
    const block = (best.matches("h1, h2, h3, h4") && best.parentNode.querySelector("p")) || best;
    const summary = Object.assign(document.createElement("p"), { className: "context" });
    summary.append(...around(piecesOf(block), words));
    if (block.matches("dt:not(.sig)")) {
      summary.prepend(`${block.closest("section").querySelector("h1, h2, h3").textContent}: `);
      summary.append(block.nextElementSibling.querySelector("div.maths math") ?? "");
    }
    protect(summary);
    return summary;
  }

  protect(document.body);
  if (typeof Search !== "undefined") {
    Search.makeSearchSummary = excerpt;
    // The section that defines a term comes first, and its entry among the formulas further down.
    Scorer.score = ([page, , , , score, , kind]) => {
      if (kind !== "index") return score;
      return page.startsWith("chapters/") ? score + 20 : Math.min(score, 14);
    };
    // Where an entry is found, its whole page is not listed as well.
    const find = Search._performSearch;
    Search._performSearch = (...query) => {
      const hits = find(...query);
      const pages = hits.filter((hit) => hit.at(-1) === "index").map(([page]) => page);
      return hits.filter((hit) => hit.at(-1) !== "text" || !pages.includes(hit[0]));
    };
  }
}
