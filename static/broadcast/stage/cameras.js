// The fourteen shots. Each gives a camera, how soft and how dim the hall is behind it, and the colour of the room.
// `shift` slides the subject across and up the picture, in shares of it, to leave room for the graphics.
import { token } from "./paint.js";
import { BOARD, ease, LOCKERS, place } from "./plan.js";
import { Vector3 } from "./three.js";

const point = (x, y, z) => new Vector3(x, y, z);
const wide = () => ({ from: point(0, 3.5, 7.3), to: point(0, 0.14, -0.2), fov: 32, blur: 1 });

const OF_THE_ROOM = {
  title: () => ({ from: point(-3.9, 0.95, 2.9), to: point(0.6, 0.45, -1), fov: 24, shift: [0.2, 0], blur: 6, wall: false }),
  set({ motion }) {
    const done = ease(motion.crane);
    const from = point(-5.2, 3.6, 9.2).lerp(point(-1.6, 2.3, 9.6), done);
    return { from, to: point(0, 0.55, -1), fov: 41 - 4 * done, blur: 0 };
  },
  wide,
  street: () => ({ from: point(0.25, 1.95, 2.5), to: BOARD, fov: 31, shift: [0, -0.04], blur: 6 }),
  showdown: () => ({ from: point(0, 5.2, 4.3), to: point(0, 0, -0.2), fov: 33, shift: [0, 0.02], blur: 3 }),
  level_up({ shot }) {
    const wall = { over: shot.heading, words: shot.caption, under: shot.kicker };
    return { from: point(0.5, 1.25, 4.6), to: point(0, 0.95, -8), fov: 25, shift: [0, 0.16], blur: 0, wall };
  },
  standings: () => ({ from: point(4.6, 1.5, 4.4), to: point(-0.4, 0.3, -0.6), fov: 30, shift: [0.24, 0], blur: 7, wall: false }),
  outro: () => ({ from: point(0, 2.2, 12.5), to: point(0, 0.6, -1), fov: 38, shift: [0, -0.2], blur: 2, dim: 0.25, wall: false }),
};

const OF_A_SEAT = {
  decision: ({ at }) => ({ from: at(0.55, 1.15, 3), to: at(0, 0.42, -0.1), fov: 32, shift: [-0.17, 0.04], blur: 7, wall: false }),
  all_in: ({ at }) => ({ from: at(-1.1, 0.75, 2.75), to: at(0, 0.42, 0), fov: 33, roll: 0.04, shift: [0.2, 0.04], blur: 6, wall: false, room: token("alarm") }),
  result: ({ at }) => ({ from: at(0.9, 1.45, 3.1), to: at(0, 0.38, 0), fov: 31, shift: [0.2, 0.03], blur: 5, wall: false }),
  bust: ({ at }) => ({ from: at(-0.7, 1.75, 2.1), to: at(0, 0.05, -0.05), fov: 32, shift: [0.18, 0], blur: 7, dim: 0.35, room: "#6f8496" }),
  locker: () => ({ from: point(0.35, 0.6, 3.3).add(LOCKERS), to: point(0, 0.58, 0).add(LOCKERS), fov: 32, shift: [-0.24, 0], blur: 2.5 }),
  champion: ({ at }) => ({ from: at(0.1, 0.7, 3.1), to: at(-0.1, 0.52, 0), fov: 30, shift: [0.2, 0], blur: 6, wall: false, room: token("accent") }),
};

export function framing(now) {
  const { kind, seat, players, shot } = now;
  const close = seat !== null && OF_A_SEAT[kind];
  const view = close ? close(place(seat, players.length)) : (OF_THE_ROOM[kind] ?? (now.playing ? wide : OF_THE_ROOM.standings))(now);
  const room = (players[seat] ?? shot.player)?.colour ?? token("accent");
  return { shift: [0, 0], roll: 0, dim: 0, wall: null, room, lockers: Boolean(close) && kind === "locker", ...view };
}

export function aim(camera, { from, to, fov, shift: [across, up], roll }) {
  camera.position.copy(from);
  camera.lookAt(to);
  camera.rotateZ(roll);
  camera.fov = fov;
  camera.setViewOffset(16, 9, -16 * across, 9 * up, 16, 9);
  camera.updateMatrixWorld();
}
