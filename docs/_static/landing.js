// Links land where they point. After the browser has scrolled, the page still changes: controls and
// editors arrive, and figures are refitted. So hold the target in view until the reader takes over.
{
  const article = document.querySelector("article");
  const targetOf = () => document.getElementById(decodeURIComponent(location.hash.slice(1)));
  const watcher = new ResizeObserver(land);
  let height = null; // the article's, at the last landing

  function land() {
    const target = targetOf();
    if (!target) return;
    height = article.offsetHeight;
    target.scrollIntoView();
    // A link with settings is there to share the playground's picture.
    if (new URLSearchParams(location.search).has("v")) {
      target.querySelector(".playground .output-figure")?.scrollIntoView({ block: "nearest" });
    }
  }

  /** A scroll bar sends no event of its own. It shows as a target that leaves a settled page. */
  function noticeScrolling() {
    if (article.offsetHeight !== height) return;
    const place = targetOf()?.getBoundingClientRect();
    if (!place || place.bottom < 0 || place.top > innerHeight) watcher.disconnect();
  }

  // After a reload or Back, the browser returns to where the reader was.
  if (location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
    watcher.observe(article);
    addEventListener("scroll", noticeScrolling);
    for (const type of ["wheel", "touchstart", "pointerdown", "keydown", "input", "hashchange"]) {
      addEventListener(type, () => watcher.disconnect(), { capture: true, passive: true });
    }
  }
}
