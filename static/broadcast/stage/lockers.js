// The locker room, where a player has the last word. It stands well away from the hall.
import { leather } from "./finishes.js";
import { faint, glow, letter, mix, painted, put, repaint, symbol, token, unlit, wash } from "./paint.js";
import { LOCKERS } from "./plan.js";
import { CapsuleGeometry, Group, PlaneGeometry } from "./three.js";

const DOORS = 9;
const OWN = 3;

export function buildLockers(players) {
  const [group, bench] = [new Group(), new Group()];
  const doors = painted(1800, 720, () => {}, { flat: true });
  put(group, new PlaneGeometry(7.5, 3), unlit({ map: doors }), 0.83, 0.75, -1.1);
  for (const z of [-0.24, 0, 0.24]) put(bench, new CapsuleGeometry(0.13, 4.4, 4, 16).rotateZ(Math.PI / 2).scale(1, 0.6, 1), leather(), 0.8, -0.08, z);
  const strip = put(bench, new PlaneGeometry(4.5, 0.012), unlit(), 0.8, -0.12, 0.38).material;
  for (const part of [group, bench]) part.position.copy(LOCKERS);

  function light({ seat, room }) {
    strip.color.set(room);
    repaint(doors, (...canvas) => paintDoors(...canvas, players, seat));
  }
  return { group, bench, light };
}

function paintDoors(pen, width, height, players, seat) {
  const { colour } = players[seat];
  const wide = width / DOORS;
  wash(pen, [0, 0, 0, height], [0, "#06080a"], [1, "#030405"]);
  for (let door = 0; door < DOORS; door++) {
    const [x, middle] = [door * wide, (door + 0.5) * wide];
    const owner = Math.abs(door - OWN + 0.25) < players.length / 2 && players.at((seat + door - OWN) % players.length);
    const box = (fill, ...where) => Object.assign(pen, { fillStyle: fill }).fillRect(...where);
    box(door === OWN ? mix(colour, "#0b0f12", 0.72) : "#222b33", x + 7, 96, wide - 14, height - 110);
    box("#ffffff18", x + 7, 96, 2, height - 110);
    for (let vent = 0; vent < 12; vent++) box("#040506", x + 48, (vent < 5 ? 205 : 430) + 14 * vent, wide - 96, 6);
    box("#77828a", x + wide - 32, 360, 7, 70);
    box("#040506", x + 24, 128, wide - 48, 48);
    box(owner ? owner.colour : "#3a454e", x + 7, 92, wide - 14, 5);
    glow(pen, [middle, 96, 130, 190], owner ? owner.colour : "#3a454e", door === OWN ? 0.5 : 0.16);
    if (!owner) continue;
    letter(pen, owner.name.toUpperCase(), middle, 152, 26, token("ink"), { spacing: 0.06, most: wide - 60 });
    if (door !== OWN) symbol(pen, `emblem-${owner.emblem}`, middle, 360, 70, faint(owner.colour, 0.45));
  }
  wash(pen, [0, 0, 0, height], [0.5, "#00000000"], [1, "#000000c0"]);
}
