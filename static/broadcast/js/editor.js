// Paints pages of a chart. The server reads them as range text, like any other upload.
const CHOICES = ["fold", "call", "raise", "big", "all in"];
const COLOURS = ["transparent", "var(--call)", "var(--raise)", "var(--raise-large)", "var(--all-in)"];
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 };
const { leaves, contents } = JSON.parse(document.getElementById("base").textContent);
const find = (selector) => document.querySelector(`.editor ${selector}`);
const menus = ["#position", "#stack", "#situation"].map(find);
const cells = [...document.querySelectorAll(".editor .strategy button")];
const brushes = [...document.querySelectorAll(".brushes button")];

// By title, such as "button deep unopened": each hand's percentage for each choice.
const painted = JSON.parse(localStorage.getItem("challenger") ?? "{}");
const title = () => menus.map((menu) => menu.value.replace("_", " ").replace("shove", "vs shove")).join(" ");
const machines = () => leaves[contents[menus.reduce((page, menu) => page * menu.length + menu.selectedIndex, 0)]];
let choice = 2;

function draw() {
  (painted[title()] ?? machines()).forEach((shares, hand) => {
    let reached = 0;
    const stops = [4, 3, 2, 1].map((one) => `${COLOURS[one]} 0 ${(reached += shares[one])}%`);
    const words = shares.flatMap((share, one) => (share ? [`${CHOICES[one]} ${share}%`] : []));
    cells[hand].parentNode.style.setProperty("--stops", stops.join());
    cells[hand].parentNode.className = reached ? "" : "absent";
    cells[hand].title = `${cells[hand].textContent}: ${words.join(", ")}`;
  });
  const pages = Object.keys(painted).length;
  find("#send span").textContent = pages ? `${pages} painted page${pages === 1 ? "" : "s"}` : "";
  find("#send").disabled = !pages;
  find("#restore").disabled = !painted[title()];
  localStorage.setItem("challenger", JSON.stringify(painted));
}

// The brush takes its share, and the hand's other choices keep their proportions in what is left.
function paint(hand) {
  const page = (painted[title()] ??= structuredClone(machines()));
  const share = Number(find("#share").value);
  const others = 100 - page[hand][choice];
  const shares = page[hand].map((old, one) => (one === choice ? share : others && Math.floor((old * (100 - share)) / others)));
  shares[0] += 100 - shares.reduce((sum, one) => sum + one);
  page[hand] = shares;
  draw();
}

function asText() {
  const range = (page, one) => page.flatMap((shares, hand) => (shares[one] ? [`${cells[hand].textContent}:${shares[one] / 100}`] : []));
  const lines = ([name, page]) => [1, 2, 3, 4].map((one) => `${name} ${CHOICES[one]}: ${range(page, one).join()}`);
  return Object.entries(painted).flatMap(lines).join("\n");
}

cells.forEach((cell, hand) => {
  cell.onpointerdown = (event) => {
    if (cell.hasPointerCapture(event.pointerId)) cell.releasePointerCapture(event.pointerId); // So that a finger can drag.
    if (!event.button) paint(hand);
  };
  cell.onpointerenter = (event) => event.buttons === 1 && paint(hand);
  cell.onclick = (event) => event.detail || paint(hand); // From the keyboard.
  cell.onkeydown = (event) => {
    const next = cells[hand + STEPS[event.key]];
    if (!next) return;
    event.preventDefault();
    [cell.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  };
});
for (const brush of brushes) {
  brush.onclick = () => {
    choice = Number(brush.dataset.choice);
    for (const other of brushes) other.ariaPressed = other === brush;
  };
}
for (const menu of menus) menu.onchange = draw;
find("#share").oninput = (event) => (find("output").value = event.target.value);
find("#clear").onclick = () => ((painted[title()] = cells.map(() => [100, 0, 0, 0, 0])), draw());
find("#restore").onclick = () => (delete painted[title()], draw());
find("form").onsubmit = () => void (find("[name=text]").value = asText());
draw();
