// Tells the parts of a page that list hands to fetch themselves again.
const SPREAD_MS = 5000; // Every spectator sees a hand end in the same moment, and they must not all ask in it.

let pending = null;

export function handAired() {
  pending ??= setTimeout(() => {
    pending = null;
    document.body.dispatchEvent(new Event("hand-aired"));
  }, Math.random() * SPREAD_MS);
}
