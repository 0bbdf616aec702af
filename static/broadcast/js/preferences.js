// Runs before the page is painted, so that a hidden result never flashes.
// A preference is remembered, or given in the address (?four-colour), which is how an overlay takes one.
for (const name of ["four-colour", "big-blinds", "hide-results"]) {
  const root = document.documentElement;
  const attribute = `data-${name}`;
  root.toggleAttribute(attribute, localStorage.getItem(name) === "true" || new URLSearchParams(location.search).has(name));

  addEventListener("DOMContentLoaded", () => {
    const button = document.querySelector(`[data-preference="${name}"]`);
    button?.setAttribute("aria-pressed", root.hasAttribute(attribute));
    button?.addEventListener("click", () => {
      const on = root.toggleAttribute(attribute);
      localStorage.setItem(name, on);
      button.setAttribute("aria-pressed", on);
      dispatchEvent(new Event("preferences"));
    });
  });
}

// On a phone the tabs scroll, and this page's may be past the edge.
addEventListener("DOMContentLoaded", () => {
  for (const here of document.querySelectorAll(".masthead [aria-current]")) here.parentElement.scrollLeft = here.offsetLeft - innerWidth / 2;
});
