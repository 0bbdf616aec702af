// Shows an overlay's slides in turn, then fetches the page afresh. ?slide=2 holds one; ?seconds=30 sets the pace.
const query = new URLSearchParams(location.search);
const slides = [...document.querySelectorAll(".slide")];
const seconds = Math.max(1, Number(query.get("seconds")) || 20);
let current = 0;

function show(wanted) {
  current = wanted;
  slides.forEach((slide, index) => (slide.hidden = index !== wanted));
}

async function next() {
  if (current + 1 < slides.length) return show(current + 1);
  // Reloading while the server is down would leave the browser's error page on air.
  const answer = await fetch("/healthz").catch(() => null);
  if (answer?.ok) location.reload();
  else show(0);
}

show(Math.max(0, Math.min(slides.length, Number(query.get("slide")) || 1) - 1));
if (!query.has("slide")) setInterval(next, 1000 * seconds);
