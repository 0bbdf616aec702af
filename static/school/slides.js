// Shows an overlay's slides in turn, then fetches the page afresh. ?slide=2 holds one; ?seconds=30 sets the pace.
// With ?voice, a slide stays until its speakers have read their parts, and the page goes on to its `next`.
import { play } from "../broadcast/js/overlay/speakers.js";

const BREATH_S = 0.35;
const query = new URLSearchParams(location.search);
const slides = [...document.querySelectorAll(".slide")];
const seconds = Math.max(1, Number(query.get("seconds")) || 20);
const wait = (seconds) => new Promise((done) => setTimeout(done, 1000 * seconds));

function show(wanted) {
  for (const slide of slides) slide.hidden = slide !== wanted;
}

// A sentence at a time, so that a mute takes hold at the next.
async function read(part) {
  for (let sentence = 0; ; sentence++) {
    const spoken = await fetch(`${part.dataset.reading}?sentence=${sentence}`).then((answer) => answer.json()).catch(() => null);
    part.toggleAttribute("data-speaking", Boolean(spoken));
    if (!spoken) return;
    play(spoken.wav);
    await wait(spoken.seconds + BREATH_S);
  }
}

async function readAll(slide) {
  for (const part of query.has("voice") ? slide.querySelectorAll("[data-reading]") : []) {
    await wait(2 * BREATH_S);
    await read(part);
  }
}

async function run() {
  for (;;) {
    for (const slide of slides.length ? slides : [document.body]) {
      show(slide);
      await Promise.all([wait(seconds), readAll(slide)]);
    }
    // Leaving while the server is down would put the browser's error page on air.
    const answer = await fetch("/healthz").catch(() => null);
    const next = query.has("voice") && document.querySelector("a[rel=next]");
    if (answer?.ok) return next ? location.replace(next.pathname + location.search) : location.reload();
  }
}

if (query.has("slide")) show(slides[Math.max(0, Math.min(slides.length, Number(query.get("slide")) || 1) - 1)]);
else run();
