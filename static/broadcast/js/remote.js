// Asks before a press that cannot be taken back, and owns up when the computer stops answering.
document.addEventListener("click", (event) => {
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () => document.body.toggleAttribute("data-lost", true));
}
document.addEventListener("htmx:beforeOnLoad", () => document.body.toggleAttribute("data-lost", false));
