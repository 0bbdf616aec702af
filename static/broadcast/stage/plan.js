// The floor plan. The felt is at height 0, and the seats make a horseshoe that opens towards the main camera, at +z.
import { BufferGeometry, Float32BufferAttribute, Vector3 } from "./three.js";

export const STRAIGHT = 1.3; // Half of the felt's straight side,
export const ROUND = 1.35; // and the radius of its ends.
export const FLOOR = -1;
export const TRAY = new Vector3(0, 0.07, 1.15);
export const MUCK = new Vector3(1.02, 0, 1.1);
export const BOARD = new Vector3(0, 0, 0.4);
export const POT = new Vector3(0, 0, -0.1);
export const LOCKERS = new Vector3(0, 0, -60);
const HORSESHOE = [0.3, 0.42, 0.5, 0.54, 0.57, 0.6, 0.63, 0.66, 0.68]; // The share of the rail that 2 to 10 seats take.

// A point on the felt's edge, `turn` of the way clockwise from the dealer, and the way out from it.
function edge(turn) {
  const side = turn <= 0.5 ? -1 : 1;
  const along = Math.min(turn, 1 - turn) * (4 * STRAIGHT + 2 * Math.PI * ROUND);
  const angle = Math.max(0, Math.min(Math.PI, (along - STRAIGHT) / ROUND));
  const out = new Vector3(side * Math.sin(angle), 0, Math.cos(angle));
  const x = Math.min(along, STRAIGHT, 2 * STRAIGHT + Math.PI * ROUND - along);
  return { out, point: new Vector3(side * x, 0, 0).addScaledVector(out, ROUND) };
}

// `at` measures to the right as one faces the player, up, and in from the felt's edge.
export function place(number, seats) {
  const { point, out } = edge(0.5 + HORSESHOE[seats - 2] * (number / (seats - 1) - 0.5));
  const at = (right, up, inward) => new Vector3(-out.z * right, up, out.x * right).add(point).addScaledVector(out, -inward);
  const size = seats > 7 ? 0.78 : 1;
  return {
    at,
    size,
    facing: Math.atan2(-out.x, -out.z),
    chair: at(0, 0, -0.72),
    coin: at(0, 0.36 + 0.36 * size, -0.62),
    stack: at(0.32 * size, 0, 0.24),
    bet: at(0.14 * size, 0, 0.72),
    button: at(-0.56 * size, 0, 0.2),
  };
}

// A moulding that runs right round the table. Its profile is a list of [distance out from the felt, height].
export function moulding(profile, steps = 120) {
  const [points, faces] = [[], []];
  for (let step = 0; step < steps; step++) {
    const { point, out } = edge(step / steps);
    profile.forEach(([away, height], index) => {
      points.push(point.x + away * out.x, height, point.z + away * out.z);
      const [here, next] = [step, (step + 1) % steps].map((ring) => ring * profile.length + index);
      if (index) faces.push(here - 1, next - 1, here, here, next - 1, next);
    });
  }
  const geometry = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(points, 3)).setIndex(faces);
  geometry.computeVertexNormals();
  return geometry;
}

// Round the hall: 0 degrees is behind the table.
export function around(degrees, radius, height) {
  const angle = (degrees * Math.PI) / 180;
  return new Vector3(radius * Math.sin(angle), height, -radius * Math.cos(angle));
}

export const share = (age, from, length) => Math.max(0, Math.min(1, (age - from) / length));
export const easeOut = (done) => 1 - (1 - done) ** 3;
export const ease = (done) => done * done * (3 - 2 * done);
