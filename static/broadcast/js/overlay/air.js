// Draws a frame as it goes on air. It keeps no state and reads no clock, so a tape draws with it too.
import { drawDecision } from "../decision.js";
import { capital, chips, clone, drawStatus, dress, fill, flag, ordinal, resize } from "../parts.js";
import { drawTable } from "../table.js";
import { drawThird } from "./third.js";

const MOST_COUNTED = 6;

// `before` is the last frame of the hand before, which tells whether the blinds have gone up.
export function drawAir(root, frame, { status = "", occasion = "", before = null, draft } = {}) {
  drawTable(root, frame);
  drawDecision(root, frame, draft);
  drawThird(root.querySelector(".third"), frame, before);
  drawCounts(root.querySelector(".counts ol"), frame);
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

function drawCounts(list, frame) {
  const held = (seat) => seat.stack + seat.wager;
  const seats = [...frame.seats].sort((a, b) => held(b) - held(a)).slice(0, MOST_COUNTED);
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
