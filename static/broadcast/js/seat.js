// A person's controls. The server says what is legal; this only offers it.
import { capital, chips, fill, resize } from "./parts.js";

const root = document.querySelector("[data-chair]");
const form = root.querySelector(".wagering");
const [slider, amount] = form.querySelectorAll("input[type=range], input[type=number]");
const button = (name) => form.querySelector(`[data-move="${name}"]`);
const KEYS = { f: "fold", c: "call", r: "raise", b: "raise" };

let turn = null; // The decision on offer, with the frame that shows it.
let answered = -1;
let latest = null;

const offered = (...types) => turn?.legal_actions.find((move) => types.includes(move.type));
// Always in chips: one chip is no big blinds to speak of.
const counted = (net) => `${Math.abs(net).toLocaleString("en")} chip${Math.abs(net) === 1 ? "" : "s"}`;
const worded = (net, up, down, level) => (net ? `${net > 0 ? up : down} ${counted(net)}` : level);

function draw() {
  const { frame, update, caughtUp } = latest;
  const isDue = caughtUp && update.legal_actions.length && update.version !== answered;
  const isNew = isDue && turn?.version !== update.version;
  turn = isDue ? { ...update, frame } : null;
  const raise = offered("bet", "raise");
  form.toggleAttribute("data-due", Boolean(turn));
  document.title = document.title.replace(/^(Your turn · )?/, turn ? "Your turn · " : "");
  button("fold").disabled = !offered("fold");
  button("call").disabled = !turn;
  button("raise").disabled = slider.disabled = amount.disabled = !raise;
  fill(form, { '[data-move="call"] span': offered("call") ? `Call ${chips(frame.to_call, frame)}` : "Check" });
  drawPresets(turn?.presets ?? {});
  if (isNew) fill(form, { ".refusal": "" });
  if (isNew && raise) {
    for (const input of [slider, amount]) [input.min, input.max] = [raise.min, raise.max];
    size(Object.values(turn.presets).slice(0, -1)[1] ?? raise.min);
  }
  if (!raise) amount.value = "";
  drawSize();
  drawResult(frame, update);
}

function drawPresets(presets) {
  const sizes = Object.entries(presets);
  const make = () => Object.assign(document.createElement("button"), { type: "button" });
  resize(form.querySelector(".presets"), sizes.length, make).forEach((preset, index) => {
    [preset.textContent, preset.value] = sizes[index];
    preset.title = `Key ${index + 1}`;
    preset.onclick = () => size(preset.value);
  });
}

function size(to) {
  slider.value = to;
  amount.value = slider.value;
  drawSize();
}

function drawSize() {
  const raise = offered("bet", "raise");
  const verb = !raise ? "Raise" : amount.valueAsNumber === raise.max ? "All in" : raise.type === "bet" ? "Bet" : "Raise to";
  fill(form, { '[data-move="raise"] span': raise && amount.value ? `${verb} ${chips(amount.valueAsNumber, turn.frame)}` : verb });
  for (const preset of form.querySelector(".presets").children) preset.ariaPressed = preset.value === amount.value;
}

function drawResult(frame, update) {
  const isOver = ["award", "closed"].includes(frame.step);
  const last = update.results.find((result) => result.hand < frame.hand + isOver);
  root.querySelector(".outcome b").dataset.sign = Math.sign(last?.net ?? 0);
  root.querySelector(".afterwards").hidden = frame.step !== "closed";
  form.hidden = frame.step === "closed";
  fill(root, {
    ".outcome b": last ? `Hand ${last.hand}: you ${worded(last.net, "won", "lost", "broke even")}` : "No hand has ended yet",
    ".outcome span": last ? capital(`${worded(last.total, "up", "down", "level")} in all`) : "",
    ".away": update.missed ? "Your clock ran out. After three turns in a row the table closes, unless another owner is playing." : "",
  });
}

async function play(name) {
  if (button(name).disabled || (name === "raise" && !amount.reportValidity())) return;
  const { type } = offered(...{ fold: ["fold"], call: ["check", "call"], raise: ["bet", "raise"] }[name]);
  const action = { type, ...{ bet: { amount: amount.valueAsNumber }, raise: { to: amount.valueAsNumber } }[type] };
  answered = turn.version;
  draw();
  const body = JSON.stringify({ action, expected_version: answered });
  const refusal = await fetch(form.action, { method: "POST", body, headers: { "X-CSRFToken": form.csrfmiddlewaretoken.value } })
    .then(async (response) => ({ ...(await response.json()), ok: response.ok }))
    .catch(() => ({ detail: "That did not reach the table. Try again, or reload the page." }));
  if (refusal.ok) return;
  answered = -1;
  draw();
  fill(form, { ".refusal": refusal.error === "stale_version" ? "The table had already moved on." : refusal.detail });
}

root.addEventListener("drawn", ({ detail }) => ((latest = detail), draw()));
slider.oninput = () => size(slider.value);
amount.oninput = () => ((slider.value = amount.value), drawSize());
form.onsubmit = (event) => (event.preventDefault(), play("raise"));
for (const name of ["fold", "call"]) button(name).onclick = () => play(name);

addEventListener("keydown", (event) => {
  if (!turn || event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
  const nudge = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }[event.key];
  const preset = event.target !== amount && form.querySelector(".presets").children[event.key - 1];
  if (event.key.toLowerCase() in KEYS) play(KEYS[event.key.toLowerCase()]);
  else if (nudge && !slider.disabled && event.target !== amount) size(slider.valueAsNumber + nudge * turn.frame.stakes.big_blind);
  else if (preset) preset.click();
  else return;
  event.preventDefault();
});
if (matchMedia("(max-width: 60rem)").matches) root.scrollIntoView();
