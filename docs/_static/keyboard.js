// Furo opens its menus with labels for hidden checkboxes, which Tab passes by. Make them buttons.
// book.css hides a closed drawer, so that Tab does not stop on its links.
{
  const DRAWERS = { __navigation: ".sidebar-drawer", __toc: ".toc-drawer" };

  for (const box of document.querySelectorAll(".sidebar-toggle, .toctree-checkbox")) {
    const labels = [...box.labels].filter((label) => !label.matches(".overlay"));
    const drawer = box.id in DRAWERS ? document.querySelector(DRAWERS[box.id]) : null;
    const shownLabel = () => labels.find((label) => label.offsetParent);
    const showState = () => labels.forEach((label) => (label.ariaExpanded = box.checked));
    box.addEventListener("change", showState);
    showState();

    for (const label of labels) {
      Object.assign(label, { tabIndex: 0, role: "button", ariaLabel: box.ariaLabel });
      label.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        box.click();
        if (box.checked) drawer?.querySelector("a").focus({ preventScroll: true });
      });
    }

    // An open drawer covers the page, so it closes when the keyboard leaves it.
    drawer?.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !box.checked) return;
      box.click();
      shownLabel()?.focus();
    });
    document.addEventListener("focusin", ({ target }) => {
      const hasLeft = drawer && !drawer.contains(target) && !labels.includes(target);
      if (target.closest("dialog")) return; // It gives the focus back when it closes.
      if (hasLeft && box.checked && target.matches(":focus-visible")) box.click();
    });
  }
}
