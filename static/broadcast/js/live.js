// The live table on the site's pages.
import { handAired } from "./aired.js";
import { drawTableClock } from "./clock.js";
import { drawDecision, drawSteps } from "./decision.js";
import { capital, drawStatus, fill } from "./parts.js";
import { Playback } from "./playback.js";
import { keepOpen } from "./socket.js";
import { drawTable } from "./table.js";

const root = document.querySelector("[data-socket]");
const playback = new Playback((frame, last) => {
  if (last && ["deal", "closed"].includes(frame.step)) handAired();
  draw();
});
const socket = keepOpen(root.dataset.socket, receive, () => drawStatus(root, "reconnecting"));

function receive(update) {
  playback.receive(update);
  draw();
}

function draw() {
  const { frame, update, steps, waiting } = playback;
  if (update && socket.isOpen()) drawStatus(root, playback.status);
  if (!frame) return;
  const link = root.querySelector(".game-link");
  if (link) {
    link.href = `${link.dataset.games}${frame.game}/`;
    link.textContent = update.occasion || (update.room ? "Room" : frame.kind === "cash" ? "Cash game" : capital(frame.kind));
  }
  drawTable(root, frame);
  drawDecision(root, frame, playback.draft);
  drawSteps(root, steps, steps.length - 1);
  root.dispatchEvent(new CustomEvent("drawn", { detail: { frame, update, caughtUp: !waiting.length } }));
}

function tick() {
  playback.advance();
  fill(root, { ".clock": socket.isOpen() ? playback.clock : "" });
  drawTableClock(root, socket.isOpen() && playback.update?.table_clock, playback.heardAt);
}

setInterval(tick, 50);
addEventListener("preferences", draw);
