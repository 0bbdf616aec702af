// The flat look: the on-air table for a wide shot, and a scene of its own for each of the others.
import { drawAir, drawCaption } from "../js/overlay/air.js";
import { fill } from "../js/parts.js";
import { at, begun } from "./edit.js";
import { PLAY } from "./play.js";
import { SLATES } from "./slates.js";

// Each picture of a move costs a screenshot, so moves are few and quick.
const ENTRANCE_MS = { title: 400, street: 200, all_in: 200, level_up: 300, bust: 300, standings: 300, champion: 400, outro: 300 };
const PORTRAIT_TABLE_PX = 500; // At this width the table stands on end, as on a phone.
const [page, root] = [document.documentElement, document.querySelector(".tape")];
let edit;

function entered(ms) {
  const { shot } = at(edit, ms);
  // The first picture stands for the video until it is played.
  return !shot.start_ms ? 1 : Math.min(1, (ms - shot.start_ms + 33) / (ENTRANCE_MS[shot.kind] ?? 1));
}

window.look = {
  async load(list, { extras }) {
    edit = list;
    Object.assign(page.dataset, { still: "", shape: extras ?? edit.shape });
    page.style.setProperty("--fit", (0.93 * innerWidth) / PORTRAIT_TABLE_PX);
    await Promise.all(["600 1em Barlow", "1em Inter"].map((font) => document.fonts.load(font)));
  },

  moving: (ms) => entered(ms) < 1,

  draw(ms) {
    const { shot, frame, line } = at(edit, ms);
    const scene = root.querySelector(".scene");
    scene.replaceChildren(); // It may hold a copy of the table's panel, which would be drawn on in the panel's place.
    root.dataset.shot = shot.kind;
    if (frame) {
      const occasion = shot.wall || edit.tournament;
      drawAir(root, withoutExits(frame), { status: "recorded", occasion, steps: handSoFar(frame, ms) });
      if (shot.strand) fill(root, { ".status": shot.strand });
      root.querySelector(".status").toggleAttribute("data-strand", Boolean(shot.strand));
    }
    drawCaption(root, line && { ...line, credit: line.basis });
    scene.className = `scene ${shot.kind}-shot ${shot.kind in SLATES ? "slate" : "close"}`;
    scene.style.setProperty("--mind", shot.player?.colour ?? "var(--accent)");
    scene.style.setProperty("--in", 1 - (1 - entered(ms)) ** 2);
    scene.append(...((PLAY[shot.kind] ?? SLATES[shot.kind])?.(shot, frame, root) ?? []).filter(Boolean));
  },
};

function handSoFar({ hand }, ms) {
  const now = begun(edit.beats, ms);
  let first = now;
  while (edit.beats[first - 1]?.frame.hand === hand) first--;
  return edit.beats.slice(first, now + 1).map((beat) => beat.frame);
}

// A knock-out gets its own shot, which the table must not give away.
const withoutExits = (frame) => ({ ...frame, seats: frame.seats.map((seat) => ({ ...seat, place: null })) });
