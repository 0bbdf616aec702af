// Plays frames from the socket at the pace they ask for, and reconnects by itself.
import { drawTableClock } from "./clock.js";
import { drawDecision, drawSteps } from "./decision.js";
import { capital, fill, minutes } from "./parts.js";
import { drawTable } from "./table.js";

const QUIET_MS = 15_000; // After this long with no message, ask for the table; after twice it, reconnect.
const MOST_WAITING = 24;
const MOST_HANDS_WAITING = 2;
const SHORT_CLOCK_S = 10; // A player with less than this is shown their turn at once.
const root = document.querySelector("[data-socket]");

let update = null;
let waiting = [];
let steps = [];
let holdUntil = 0;
let clockEnds = null;
let heardAt = 0;
let socket = null;
let retries = 0;

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${root.dataset.socket}`);
  heardAt = Date.now();
  socket.onmessage = (message) => {
    [heardAt, retries] = [Date.now(), 0];
    const fresh = JSON.parse(message.data);
    if (fresh) receive(fresh);
  };
  socket.onclose = reconnect;
}

function reconnect() {
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
  showStatus("reconnecting");
  setTimeout(connect, Math.min(4000, 250 * 2 ** retries++) * (0.5 + Math.random()));
}

function receive(fresh) {
  if (fresh.game !== update?.game) [waiting, steps] = [[], []];
  const newest = (waiting.at(-1) ?? steps.at(-1))?.seq ?? 0;
  const news = fresh.frames.filter((frame) => frame.seq > newest);
  update = fresh;
  if (fresh.whole_hand && news.length && !(fresh.delayed && fresh.status !== "closed")) {
    [waiting, steps] = [[], fresh.frames.filter((frame) => frame.hand === news.at(-1).hand)];
  } else if (fresh.delayed || fresh.room) {
    // Such a table does not wait for its audience. Each hand is shown whole, and one too far back is left out.
    const playing = steps.at(-1)?.hand;
    waiting = [...waiting, ...news];
    waiting = waiting.filter(({ hand }) => hand === playing || hand > waiting.at(-1).hand - MOST_HANDS_WAITING);
  } else {
    waiting = [...waiting, ...news].slice(-MOST_WAITING);
  }
  clockEnds = fresh.clock_s === null ? null : Date.now() + 1000 * fresh.clock_s;
  showStatus(standing());
  advance();
  draw();
}

function advance() {
  while (waiting.length && Date.now() >= holdUntil) {
    const frame = waiting.shift();
    const last = steps.at(-1);
    if (last?.hand !== frame.hand) steps = [];
    else if (last.began === frame.began) steps.pop();
    steps.push(frame);
    holdUntil = Date.now() + (last?.began === frame.began ? 0 : frame.hold_ms * update.pace) / hurry();
    if (last && ["deal", "closed"].includes(frame.step)) document.body.dispatchEvent(new Event("hand-aired"));
    if (socket) showStatus(standing());
    draw();
  }
}

function standing() {
  if (waiting.at(-1)?.hand > steps.at(-1)?.hand && update.room) return "catching up";
  return update.delayed && update.status === "live" ? "a hand behind" : update.status;
}

// A viewer who has fallen behind catches up, rather than watching a recording marked live.
function hurry() {
  if (update.legal_actions?.length) return update.clock_s < SHORT_CLOCK_S ? Infinity : 1 + waiting.length / 4;
  return update.delayed || update.room ? 1 : 1 + Math.floor(waiting.length / 10);
}

function draw() {
  const frame = steps.at(-1);
  if (!frame) return;
  const link = root.querySelector(".game-link");
  if (link) {
    link.href = `${link.dataset.games}${frame.game}/`;
    link.textContent = update.occasion || (update.room ? "Room" : frame.kind === "cash" ? "Cash game" : capital(frame.kind));
  }
  drawTable(root, frame);
  drawDecision(root, frame, waiting.length ? "" : update.draft);
  drawSteps(root, steps, steps.length - 1);
  root.dispatchEvent(new CustomEvent("drawn", { detail: { frame, update, caughtUp: !waiting.length } }));
}

function showStatus(status) {
  root.querySelector(".status").dataset.status = status;
  fill(root, { ".status": capital(status) });
}

function tick() {
  advance();
  fill(root, { ".clock": clockEnds && socket && !waiting.length ? minutes((clockEnds - Date.now()) / 1000) : "" });
  drawTableClock(root, socket && update?.table_clock, heardAt);
}

function keepInTouch() {
  const quiet = Date.now() - heardAt;
  if (socket && quiet > 2 * QUIET_MS) reconnect();
  else if (socket?.readyState === WebSocket.OPEN && quiet > QUIET_MS) socket.send("table");
}

connect();
setInterval(tick, 50);
setInterval(keepInTouch, 5000);
addEventListener("preferences", draw);
