// The stage draws any moment of an edit list, in any order. `felts` are the server's, one for each beat.
import { drawGraphics } from "./graphics.js";
import { moment, unspoilt } from "./moment.js";
import { openPicture } from "./picture.js";

const WIDEST = 1920;

export const hasWebGL = () => Boolean(document.createElement("canvas").getContext("webgl2"));

// A `draft` has half the pixels each way and no crane. When `calm`, everything is already at rest.
export async function openStage(root, edit, felts, options = {}) {
  await Promise.all(["600 1em Barlow", "1em Inter"].map((font) => document.fonts.load(font)));
  const element = root.querySelector(".picture");
  const picture = openPicture(element);
  const at = (ms) => moment(edit, felts, ms, options);
  let last = [];

  function draw(ms) {
    const now = at(ms);
    const pixels = Math.min(WIDEST, element.clientWidth * devicePixelRatio) * (options.draft ? 0.5 : 1);
    const width = 16 * Math.max(1, Math.round(pixels / 16));
    const shown = [now.shot, now.frame, now.line, now.streaming, now.tournament, width, JSON.stringify(now.motion)];
    if (shown.every((part, index) => part === last[index])) return;
    last = shown;
    drawGraphics(root, unspoilt(now), picture.draw(now, width).room, picture.see);
  }

  function moving(ms) {
    const [now, soon] = [at(ms), at(ms + 1)];
    return JSON.stringify(now.motion) !== JSON.stringify(soon.motion);
  }

  addEventListener("preferences", () => (last = []));
  return { draw, moving, turning: (ms) => at(ms).turning, props: picture.moving };
}
