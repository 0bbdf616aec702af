// Shows the hand under the pointer or the focus in the table beside the grid. Grids are swapped in, so listen above them.
const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 };

function point(event) {
  const cell = event.target.closest?.(".strategy li");
  if (!cell) return;
  const lines = JSON.parse(cell.dataset.lines ?? "[]");
  document.querySelector(".pointed").textContent = cell.textContent;
  document.querySelectorAll(".summary tbody tr").forEach((row, index) => {
    const [percent, ev] = lines[index] ?? [];
    row.querySelector(".frequency").textContent = ev === undefined ? "·" : `${percent}%`;
    row.querySelector(".ev").textContent = ev === undefined ? "·" : ev.toFixed(2).replace("-", "−");
  });
}

addEventListener("pointerover", point);
addEventListener("focusin", point);

addEventListener("keydown", (event) => {
  const cell = event.target.closest(".strategy li");
  if (!cell || !MOVES[event.key]) return;
  const cells = [...cell.parentElement.children];
  cells[cells.indexOf(cell) + MOVES[event.key]]?.focus();
  event.preventDefault();
});

addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  // Browsers keep the clipboard from a page that is neither local nor on HTTPS.
  if (!navigator.clipboard) return prompt("The range", button.dataset.copy);
  await navigator.clipboard.writeText(button.dataset.copy);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
});
