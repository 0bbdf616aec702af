// Steps through a hand's frames, keeping the step in the address.
import { drawDecision, drawSteps } from "./decision.js";
import { isMistake } from "./parts.js";
import { drawTable } from "./table.js";

const TURN_MS = 1800;
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", " ": "play", m: "mistake", "?": "help", "[": "prev", "]": "next" };
const frames = JSON.parse(document.getElementById("frames").textContent);
const root = document.querySelector(".replay");
const slider = root.querySelector("input[type=range]");
const button = (name) => root.querySelector(`[data-go="${name}"]`);
const last = frames.length - 1;

let step = 0;
let timer = null;

function show(wanted) {
  step = Math.max(0, Math.min(last, wanted));
  slider.value = step;
  drawTable(root, frames[step]);
  drawDecision(root, frames[step]);
  drawSteps(root, frames, step, jump);
  const decision = document.querySelector("[name=decision]");
  if (decision) decision.value = frames.slice(0, step).filter((frame) => frame.step === "action").length;
  const address = new URL(location);
  address.searchParams.set("step", step);
  history.replaceState(null, "", address);
  for (const link of document.querySelectorAll("[data-follows-step]")) link.search = address.search;
}

function play(on) {
  clearTimeout(timer);
  timer = on && step < last ? setTimeout(() => (show(step + 1), play(true)), frames[step].hold_ms || TURN_MS) : null;
  button("play").ariaPressed = timer !== null;
}

function jump(wanted) {
  play(false);
  show(wanted);
}

const mistakes = frames.flatMap((frame, index) => (isMistake(frame) ? [index] : []));
const controls = {
  first: () => jump(0),
  back: () => jump(step - 1),
  forward: () => jump(step + 1),
  last: () => jump(last),
  play: () => (step === last && show(0), play(timer === null)),
  mistake: () => jump(mistakes.find((index) => index > step) ?? mistakes[0] ?? step),
  help: () => document.querySelector(".keys").showModal(),
  prev: () => root.querySelector("[rel=prev]")?.click(),
  next: () => root.querySelector("[rel=next]")?.click(),
};

for (const control of root.querySelectorAll("[data-go]")) control.onclick = controls[control.dataset.go];
button("mistake").disabled = !mistakes.length;
button("mistake").title = mistakes.length ? "" : "No mistake has been found in this hand";

slider.max = last;
slider.oninput = () => jump(Number(slider.value));
frames.forEach((frame, index) => {
  if (frame.step !== "board") return;
  const mark = root.querySelector(".marks").appendChild(document.createElement("span"));
  // The streets of a run-out are one step apart, with room only for an initial.
  const crowded = [frames[index - 1], frames[index + 1]].some((other) => other?.step === "board");
  mark.textContent = crowded ? frame.street[0] : frame.street;
  mark.style.setProperty("--at", `${(100 * index) / last}%`);
});

root.querySelector("select").onchange = (event) => {
  const address = new URL(location);
  address.searchParams.set("seat", event.target.value);
  location.assign(address);
};

addEventListener("keydown", (event) => {
  const control = controls[KEYS[event.key] ?? KEYS[event.key.toLowerCase()]];
  const ownKey = event.target.closest("select, dialog") || (event.key === " " && event.target.closest("button:not([data-go])"));
  if (!control || ownKey || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  control();
});
addEventListener("preferences", () => show(step));

show(Number.parseInt(new URLSearchParams(location.search).get("step") ?? root.dataset.opensAt) || 0);
