// Shows a tournament's featured hand at the moment that the server says it has reached.
import { handAired } from "./aired.js";
import { drawTableClock } from "./clock.js";
import { drawDecision, drawSteps } from "./decision.js";
import { drawStatus, fill } from "./parts.js";
import { drawTable } from "./table.js";

const ASK_EVERY_MS = 4000;
const IMPATIENT_MS = 700; // Once the hand is over.
const root = document.querySelector("[data-rail]");

let onAir = null;
let frames = [];
let heardAt = 0;
let shown = null;

async function ask() {
  try {
    const answer = await fetch(`${root.dataset.rail}?seen=${onAir?.hand ?? 0}`);
    const fresh = await answer.json();
    if (fresh.frames.length) {
      frames = fresh.frames;
      fill(root, { ".featured": `Table ${fresh.table}` });
    }
    if (onAir && (fresh.hand !== onAir.hand || fresh.status !== onAir.status)) handAired();
    [onAir, heardAt] = [fresh, Date.now()];
    drawStatus(root, onAir.status);
  } catch {
    drawStatus(root, "reconnecting");
  }
  if (onAir?.status === "closed") return;
  const left = onAir?.status === "live" ? endOf(frames.length) - elapsed() : ASK_EVERY_MS;
  setTimeout(ask, left < -ASK_EVERY_MS ? ASK_EVERY_MS / 2 : Math.max(IMPATIENT_MS, Math.min(ASK_EVERY_MS, left)));
}

const elapsed = () => onAir.elapsed_ms + Date.now() - heardAt;
const endOf = (steps) => onAir.pace * frames.slice(0, steps).reduce((sum, frame) => sum + frame.hold_ms, 0);

function draw() {
  drawTableClock(root, onAir?.table_clock, heardAt);
  const step = frames.findLastIndex((_, index) => endOf(index) <= elapsed());
  if (step < 0 || frames[step] === shown) return;
  shown = frames[step];
  drawTable(root, shown);
  drawDecision(root, shown);
  drawSteps(root, frames.slice(0, step + 1), step);
}

fill(root, { ".notice": "The first hand is on its way" });
ask();
setInterval(draw, 100);
addEventListener("preferences", () => (shown = null));
