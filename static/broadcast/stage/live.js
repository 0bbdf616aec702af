// The live stage writes its own edit list as frames arrive, and draws the present moment of it.
import { Booth } from "../js/overlay/booth.js";
import { drawStatus } from "../js/parts.js";
import { Playback } from "../js/playback.js";
import { keepOpen } from "../js/socket.js";
import { at } from "../tape/edit.js";
import { hasWebGL, openStage } from "./stage.js";

const MOST_LAG_MS = 4000; // Further behind the table than this, it stays on the wide shot until it has caught up.
const LEAST_BEAT_MS = 300;
const KEPT = 40;
const WIDE = { kind: "wide", ms: 1200, seat: null, player: null, kicker: "", heading: "", caption: "", rows: [], wall: "" };
const [edit, felts] = [{ tournament: "", shots: [], beats: [], lines: [] }, []];
const root = document.querySelector(".live-stage");
const playback = new Playback(take);

let booth = null;
let cuts = 0; // How many of the last frame's shots are in the list.

function take(frame) {
  const last = edit.beats.at(-1);
  const again = last?.frame.game === frame.game && last.frame.began === frame.began;
  let due = Math.max(performance.now(), (last?.start_ms ?? -Infinity) + LEAST_BEAT_MS);
  const late = heldUntil() - performance.now() > MOST_LAG_MS;
  const [first, ...later] = late && frame.step !== "closed" ? [WIDE] : frame.shots.slice(again ? cuts : 0);
  const on = edit.shots.at(-1);
  // Frames can be lost, and a close-up must not show one seat's thought under another's coin.
  const misplaced = !on || (on.kind === "decision" && on.seat !== frame.subject);
  if (first || misplaced) due = cut(first ?? WIDE, due);
  for (const shot of later) cut(shot, due);
  cuts = frame.shots.length;
  edit.tournament = playback.update.occasion;
  if (again) {
    last.frame = frame;
    felts[felts.length - 1] = frame.felt;
  } else {
    edit.beats.push({ start_ms: due, frame });
    felts.push(frame.felt);
  }
  for (const track of [edit.shots, edit.beats, felts]) track.splice(0, track.length - KEPT);
}

const heldUntil = () => edit.shots.at(-1)?.start_ms + edit.shots.at(-1)?.ms || 0;

// No cut comes before the hold is up. Returns when the shot is on.
function cut(shot, due) {
  const on = edit.shots.at(-1);
  if (on?.kind === shot.kind && on.seat === shot.seat && on.heading === shot.heading) return Math.max(due, on.start_ms);
  edit.shots.push({ ...shot, start_ms: Math.max(due, heldUntil()) });
  return edit.shots.at(-1).start_ms;
}

function caption(line) {
  edit.lines = line ? [{ ...line, start_ms: 0, ms: Infinity, seat: null, basis: line.credit }] : [];
}

function lost() {
  booth.hear(null);
  drawStatus(root, "stand by");
}

function receive(message) {
  if ("spoken" in message) booth.hear(message.spoken);
  if (message.studio?.cue) booth.obey(message.studio.cue, true);
  if (message.refilter) {
    playback.forget();
    booth.hush();
    for (const track of [edit.shots, edit.beats, felts]) track.length = 0;
  } else if (message.frames) {
    playback.receive(message);
    if (playback.frame && playback.frame !== edit.beats.at(-1)?.frame) take(playback.frame);
  }
}

function tick(stage, socket) {
  playback.advance();
  if (edit.beats.length) {
    edit.beats.at(-1).streaming = playback.draft;
    drawStatus(root, socket.isOpen() ? playback.status : "stand by");
    const now = Math.max(performance.now(), edit.beats[0].start_ms, edit.shots[0].start_ms);
    const { frame } = at(edit, now); // The stage may be behind the table, and the booth keeps to the stage.
    stage.draw(now);
    if (!stage.turning(now)) booth.watch(frame.game, frame);
  }
  requestAnimationFrame(() => tick(stage, socket));
}

if (hasWebGL()) {
  const options = { draft: new URLSearchParams(location.search).has("draft"), calm: matchMedia("(prefers-reduced-motion: reduce)").matches };
  const stage = await openStage(root.querySelector(".studio"), edit, felts, options);
  const socket = keepOpen(root.dataset.socket, receive, lost);
  booth = new Booth(caption, socket);
  tick(stage, socket);
} else {
  root.querySelector(".standby").textContent = "The stage needs WebGL 2";
}
