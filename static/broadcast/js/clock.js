// The table clock in the strap: the server's last reading, counted on from when it was heard.
import { fill, minutes } from "./parts.js";

export function drawTableClock(root, reading, heardAt) {
  const face = root.querySelector(".table-clock");
  if (!face) return;
  const moving = ["running", "break"].includes(reading?.state);
  const left = reading?.left_s == null ? "" : minutes(reading.left_s - (moving ? (Date.now() - heardAt) / 1000 : 0));
  const words = { running: left && `${left} to the next level`, held: `Level held at ${left}`, paused: `Paused ${left}`, break: `Break ${left}` };
  face.dataset.state = reading?.state ?? "";
  fill(root, { ".table-clock": [words[reading?.state], reading?.break_next && "Break after this hand"].filter(Boolean).join(" · ") });
}
