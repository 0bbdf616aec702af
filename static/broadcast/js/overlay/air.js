// Draws a frame as it goes on air. It keeps no state and reads no clock, so a tape draws with it too.
import { drawDecision } from "../decision.js";
import { capital, chips, clone, drawStatus, dress, fill, flag, ordinal, resize, told } from "../parts.js";
import { drawTable } from "../table.js";
import { drawThird } from "./third.js";

const MOST_COUNTED = 6;
const MOST_TOLD = 14;

// `steps` are the hand's frames so far. `before` ended the last hand, and tells whether the blinds have gone up.
export function drawAir(root, frame, { status = "", occasion = "", steps = [], before = null, draft } = {}) {
  drawTable(root, frame);
  drawDecision(root, frame, draft);
  drawThird(root.querySelector(".third"), frame, before);
  drawCounts(root.querySelector(".counts ol"), frame);
  drawSoFar(root.querySelector(".so-far"), steps);
  drawStatus(root, status);
  fill(root, { ".occasion": occasion || (frame.kind === "cash" ? "Cash game" : capital(frame.kind)) });
}

export function drawCaption(root, line) {
  const caption = root.querySelector(".caption");
  caption.hidden = !line;
  if (!line) return;
  caption.style.setProperty("--mind", line.colour);
  flag(caption, { long: line.text.length > 130 });
  fill(caption, { ".speaker b": line.speaker, ".speaker span": line.role ?? "", ".words": line.text, ".credit": line.credit ?? "" });
}

function drawSoFar(list, steps) {
  const latest = steps.filter(({ step }) => ["action", "board", "award"].includes(step)).reverse().slice(0, MOST_TOLD);
  resize(list, latest.length, () => document.createElement("li")).forEach((item, index) => {
    const frame = latest[index];
    item.textContent = told(frame);
    item.dataset.step = frame.step;
    item.style.setProperty("--mind", frame.seats[frame.subject]?.player.colour ?? "transparent");
  });
}

function drawCounts(list, frame) {
  const held = (seat) => seat.stack + seat.wager;
  const behind = (seat) => (seat.status === "out" ? Infinity : (seat.place ?? 0));
  const seats = [...frame.seats].sort((a, b) => behind(a) - behind(b) || held(b) - held(a)).slice(0, MOST_COUNTED);
  resize(list, seats.length, () => clone("count")).forEach((item, index) => {
    const seat = seats[index];
    const out = seat.status === "out" || seat.place;
    dress(item, seat.player);
    flag(item, { out });
    item.style.setProperty("--share", `${(100 * held(seat)) / (held(seats[0]) || 1)}%`);
    fill(item, {
      ".who": seat.player.name,
      ".amount": out ? (seat.place ? ordinal(seat.place) : "Out") : held(seat) ? chips(held(seat), frame) : "All in",
      small: held(seat) ? `${Math.round(held(seat) / frame.stakes.big_blind)} bb` : "",
    });
  });
}
