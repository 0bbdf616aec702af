// Beams, flares and out-of-focus lamps, painted over the hall where the camera sees them.
import { TRUSS_LAMPS } from "./hall.js";
import { easel, faint, glow, mix, once, pool, scatter, wash } from "./paint.js";
import { around, FLOOR } from "./plan.js";

const COOL = "#cfe0ff";
const UPLIGHTS = [32, 47, 66, 88, 110, 130, 150].flatMap((degrees) => [-degrees, degrees]);
const PINS = Array.from({ length: 90 }, (_, pin) => around((pin % 2 ? 1 : -1) * (32 + 120 * scatter(pin)), 7.6, 0.3 + 3.4 * scatter(pin, 1)));

const cone = once((colour) => {
  const pen = easel(64, 128);
  for (let y = 0; y < 128; y++) {
    pen.save();
    pen.beginPath();
    pen.rect(0, y, 64, 1);
    pen.clip();
    glow(pen, [32, y, 3 + 0.226 * y, 200], colour, 1);
    pen.restore();
  }
  pen.globalCompositeOperation = "destination-in";
  wash(pen, [0, 0, 0, 128], [0, "#000"], [0.25, "#00000090"], [0.7, "#00000028"], [1, "#00000000"]);
  return pen.canvas;
});

// `see` gives a point's place in the picture, and the pixels that one unit covers there, or nothing if it is behind.
export function paintLights(pen, see, { room, blur }) {
  const unit = pen.canvas.width / 1280;
  pen.save();
  pen.globalCompositeOperation = "lighter";
  TRUSS_LAMPS.forEach((lamp, index) => {
    if (lamp.z > 2) return;
    beam(pen, see(lamp), see(lamp.clone().multiplyScalar(0.62).setY(FLOOR)), index % 2 ? room : COOL, 0.3);
  });
  for (const degrees of UPLIGHTS) if (Math.abs(degrees) < 100 || blur > 3) beam(pen, see(around(degrees, 7, FLOOR + 0.1)), see(around(degrees * 1.14, 7.4, 4.5)), room, 0.3);
  PINS.forEach((pin, index) => {
    const seen = see(pin);
    if (!seen || (blur < 3 && pin.z > 2)) return;
    const colour = faint(index % 3 ? room : COOL, (0.25 + 0.75 * scatter(index, 2)) / (1 + 0.42 * blur));
    pool(pen, [seen.x, seen.y, unit * (1.5 + blur * (1.2 + scatter(index, 3)))], [0.82, colour], [1, faint(room, 0)]);
  });
  pen.restore();
}

function beam(pen, from, to, colour, strength) {
  if (!from || !to) return;
  pen.save();
  pen.translate(from.x, from.y);
  glow(pen, [0, 0, 0.55 * from.scale], colour, 0.5);
  glow(pen, [0, 0, 0.14 * from.scale], mix(colour, "#fff", 0.7), 1);
  pen.rotate(Math.atan2(from.x - to.x, to.y - from.y));
  pen.globalAlpha = strength;
  pen.drawImage(cone(colour), -1.2 * to.scale, 0, 2.4 * to.scale, Math.hypot(to.x - from.x, to.y - from.y));
  pen.restore();
}
