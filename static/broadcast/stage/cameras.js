// The fourteen shots. Each gives a camera, how soft and how dim the hall is behind it, and the colour of the room.
// `shift` slides the subject across and up the picture, in shares of it, to leave room for the graphics.
import { mix, token } from "./paint.js";
import { BOARD, ease, LOCKERS, place } from "./plan.js";
import { Vector3 } from "./three.js";

const SIREN = "#ff2f28";
// Dimmed gold turns olive, so the lamps burn a little redder than the accent.
const amber = () => mix(token("accent"), "#ff7a1f", 0.42);
const point = (x, y, z) => new Vector3(x, y, z);
const wide = () => ({ from: point(0, 3.5, 7.3), to: point(0, 0.14, -0.2), fov: 32.5, blur: 1, wall: "low", tagged: true });

const OF_THE_ROOM = {
  title: () => ({ from: point(-7.6, 2.5, 7.4), to: point(0.2, 0.35, -0.4), fov: 34, shift: [0.225, -0.06], blur: 1.5, wall: "blank" }),
  set({ motion }) {
    const done = ease(motion.crane);
    const from = point(-5.2, 3.6, 9.2).lerp(point(-1.6, 2.3, 9.6), done);
    return { from, to: point(0, 0.42, -1), fov: 41 - 4 * done, blur: 0 };
  },
  wide,
  street: () => ({ from: point(-0.12, 2, 2.45), to: BOARD, fov: 28, shift: [0, 0], blur: 6 }),
  showdown: () => ({ from: point(0, 5.3, 2.75), to: point(0, 0, 0), fov: 30, shift: [0, 0.025], blur: 3 }),
  level_up({ shot }) {
    const [words, ...more] = shot.caption.split(" · ");
    const wall = { over: shot.heading, words, under: [shot.kicker, ...more].join(" · ") };
    return { from: point(0, 2.4, 6.6), to: point(0, 1.25, -8), fov: 25, shift: [0, 0.25], blur: 0, wall };
  },
  standings: () => ({ from: point(-10.5, 2.4, 5.6), to: point(0, 0.3, -0.3), fov: 36, shift: [0.3, -0.12], blur: 2, wall: "blank" }),
  outro: () => ({ from: point(0, 2.2, 12.5), to: point(0, 0.6, -1), fov: 38, shift: [0, -0.2], blur: 2, dim: 0.25, wall: "blank" }),
};

const OF_A_SEAT = {
  decision: ({ at }) => ({ from: at(0.35, 1.3, 3.2), to: at(0, 0.4, -0.1), fov: 33, shift: [-0.15, 0.03], blur: 7, wall: "blank" }),
  all_in: ({ at }) => ({ from: at(-0.5, 1.1, 3.3), to: at(0, 0.34, 0), fov: 30, roll: 0.05, shift: [0.22, 0.03], blur: 6, wall: "blank", room: SIREN }),
  result: ({ at }) => ({ from: at(0.9, 1.45, 3.1), to: at(0, 0.38, 0), fov: 33.5, shift: [0.22, 0.055], blur: 5, wall: "blank" }),
  bust: ({ at }) => ({ from: at(0.45, 1.6, 2.5), to: at(0, 0.36, -0.1), fov: 33, shift: [0.2, 0], blur: 7, room: "#8fb0cf" }),
  locker: () => ({ from: point(0.35, 0.6, 3.3).add(LOCKERS), to: point(0, 0.58, 0).add(LOCKERS), fov: 32, shift: [-0.24, 0], blur: 2.5 }),
  champion: ({ at }) => ({ from: at(0.1, 0.7, 3.1), to: at(-0.1, 0.5, 0), fov: 30, shift: [0.22, 0], blur: 6, wall: "blank", room: amber() }),
};

export function framing(now) {
  const { kind, seat, players, shot } = now;
  const close = seat !== null && OF_A_SEAT[kind];
  const view = close ? close(place(seat, players.length)) : (OF_THE_ROOM[kind] ?? (now.playing ? wide : OF_THE_ROOM.standings))(now);
  const room = (players[seat] ?? shot.player)?.colour ?? amber();
  return { shift: [0, 0], roll: 0, dim: 0, wall: "name", room, lockers: Boolean(close) && kind === "locker", ...view };
}

export function aim(camera, { from, to, fov, shift: [across, up], roll }) {
  camera.position.copy(from);
  camera.lookAt(to);
  camera.rotateZ(roll);
  camera.fov = fov;
  camera.setViewOffset(16, 9, -16 * across, 9 * up, 16, 9);
  camera.updateMatrixWorld();
}
