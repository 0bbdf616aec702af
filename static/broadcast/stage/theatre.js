// Plays one hand on the stage in real time.
import { minutes, sentence } from "../js/parts.js";
import { at, length } from "../tape/edit.js";
import { hasWebGL, openStage } from "./stage.js";

const KEYS = { " ": "play", ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", "[": "prev", "]": "next", f: "full" };
const LONGEST_STEP_MS = 250; // A slow device plays slowly rather than skipping the deal.
const { edit, felts } = JSON.parse(document.getElementById("reel").textContent);
const root = document.querySelector(".theatre");
const [studio, slider, told] = [".studio", "[type=range]", "[role=status]"].map((part) => root.querySelector(part));
const button = (name) => root.querySelector(`[data-go="${name}"]`);
const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const end = length(edit);
const stops = edit.beats.map((beat) => beat.start_ms);
const options = { draft: false, calm: true };

let [ms, playing, drawnAt] = [0, false, 0];

function play(on) {
  button("play").ariaPressed = playing = on;
}

// A step lands on a frame with its cards and chips already at rest.
function jump(to) {
  play(false);
  ms = Math.max(0, Math.min(end, to));
}

const controls = {
  first: () => jump(0),
  back: () => jump(stops.findLast((stop) => stop < ms) ?? 0),
  forward: () => jump(stops.find((stop) => stop > ms) ?? end),
  last: () => jump(end),
  play: () => ((ms %= end), play(!playing)),
  prev: () => root.querySelector("[rel=prev]")?.click(),
  next: () => root.querySelector("[rel=next]")?.click(),
  draft: () => (button("draft").ariaPressed = options.draft = !options.draft),
  full: () => (document.fullscreenElement ? document.exitFullscreen() : studio.requestFullscreen?.()),
};

function tick(stage, time) {
  if (playing) ms = Math.min(end, ms + Math.min(LONGEST_STEP_MS, time - drawnAt));
  if (ms === end) play(false);
  [drawnAt, options.calm] = [time, reduced.matches || !playing];
  stage.draw(ms);
  const [elapsed, said] = [`${minutes(Math.floor(ms / 1000))} / ${minutes(Math.floor(end / 1000))}`, sentence(at(edit, ms).frame)];
  slider.value = ms;
  if (slider.ariaValueText !== elapsed) slider.ariaValueText = root.querySelector(".elapsed").textContent = elapsed;
  if (told.textContent !== said) told.textContent = said;
  requestAnimationFrame((later) => tick(stage, later));
}

function onKey(event) {
  const control = controls[KEYS[event.key]];
  if (!control || (event.key === " " && event.target.closest("button")) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  control();
}

if (hasWebGL()) {
  const stage = await openStage(studio, edit, felts, options);
  for (const control of root.querySelectorAll("[data-go]")) control.onclick = controls[control.dataset.go];
  button("full").hidden = !document.fullscreenEnabled;
  Object.assign(slider, { max: end, oninput: () => jump(Number(slider.value)) });
  addEventListener("keydown", onKey);
  play(!reduced.matches);
  tick(stage, (drawnAt = performance.now()));
} else {
  root.querySelector(".empty").hidden = false;
}
