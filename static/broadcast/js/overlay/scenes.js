// An overlay page: it shows the scene that the studio cues, and tells the booth which frame is on screen.
import { drawTableClock } from "../clock.js";
import { drawStatus, fill, flag, minutes } from "../parts.js";
import { Playback } from "../playback.js";
import { keepOpen } from "../socket.js";
import { drawAir, drawCaption } from "./air.js";
import { Booth } from "./booth.js";
import { drawPoll } from "./poll.js";

const root = document.querySelector(".air");
const playback = new Playback(drawLive);
const socket = keepOpen(root.dataset.socket, receive, lost);
const booth = new Booth((line) => drawCaption(root, line), socket);

let cue = null;
let cuedAt = 0;
let reel = null;
let reelFrame = null;
let serverAhead = 0; // Seconds, of this machine's clock.
const serverNow = () => Date.now() / 1000 + serverAhead;

function receive(message) {
  if ("spoken" in message) booth.hear(message.spoken);
  else if (message.studio) obey(message);
  else {
    if (cue?.scene === "table" && playback.update && playback.update.game !== message.game) booth.hush();
    playback.receive(message);
    drawLive();
  }
}

function lost() {
  booth.hear(null);
  if (cue?.scene !== "replay") drawStatus(root, "stand by");
}

function obey({ studio, now, refilter }) {
  serverAhead = now - Date.now() / 1000;
  if (refilter) {
    playback.forget();
    booth.hush();
  }
  if ("reel" in studio) [reel, reelFrame] = [studio.reel, null];
  if ("board" in studio) drawBoard(studio.board);
  if (studio.cue) {
    if (cue && cue.scene !== studio.cue.scene) cut();
    [cue, cuedAt] = [studio.cue, Date.now()];
    root.dataset.scene = cue.scene;
    booth.obey(cue, "alone" in root.dataset);
  }
  if (cue.scene === "table") drawLive();
  else {
    drawStatus(root, cue.status);
    if (!reel) drawNoTable();
  }
  tick();
}

// The server's own templates made this, with every name in it escaped.
function drawBoard(html) {
  const scene = root.querySelector(".scene");
  scene.innerHTML = html;
  const [panel, field] = [root.querySelector(".field"), scene.querySelector("[data-field]")];
  panel.hidden = !field;
  panel.replaceChildren(field?.content ?? "");
}

function cut() {
  booth.hush();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  root.querySelector(".wipe").animate({ translate: ["0", "130%"] }, { duration: 600, easing: "ease-in" });
}

function drawNoTable() {
  delete root.dataset.step;
  fill(root, { ".occasion": "", ".level": "" });
  booth.watch(null);
}

function drawLive() {
  const { frame, update, steps, before } = playback;
  if (cue?.scene !== "table") return;
  if (!frame) {
    if (!update) drawNoTable();
    return;
  }
  const status = socket.isOpen() ? playback.status : "stand by";
  drawAir(root, frame, { status, occasion: update.occasion || (update.room ? "Room" : ""), steps, before, draft: playback.draft });
  booth.watch(frame.game, frame);
}

function drawReel() {
  let left = 1000 * (serverNow() - reel.starts_at);
  const frame = reel.frames.find(({ hold_ms }) => (left -= hold_ms) < 0) ?? reel.frames.at(-1);
  if (frame === reelFrame) return;
  reelFrame = frame;
  const status = reel.replay || socket.isOpen() ? cue.status : "stand by";
  drawAir(root, frame, { status, occasion: reel.occasion, steps: reel.frames.filter(({ seq }) => seq <= frame.seq) });
  booth.watch(reel.key, frame);
}

function tick() {
  playback.advance();
  if (!cue) return;
  if (reel) drawReel();
  const live = cue.scene === "table" && socket.isOpen();
  fill(root, { ".clock": live ? playback.clock : "" });
  if (live) drawTableClock(root, playback.update?.table_clock, playback.heardAt);
  else drawTableClock(root, socket.isOpen() && cue.table_clock, cuedAt);
  if (root.querySelector(".countdown")) fill(root, { ".countdown": cue.counts_down_to > serverNow() ? minutes(cue.counts_down_to - serverNow()) : "" });
  drawPoll(root.querySelector(".poll"), cue.poll, serverNow());
  flag(root, { polling: cue.poll });
}

setInterval(tick, 50);
