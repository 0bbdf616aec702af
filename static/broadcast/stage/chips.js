// Draws the racks that the server counted out: one mesh to a column, as tall as its chips.
import { clay } from "./finishes.js";
import { letter, mix, once, painted, put, scatter, shadow, token } from "./paint.js";
import { ease, place, POT, share } from "./plan.js";
import { CylinderGeometry, Group, MeshMatcapMaterial } from "./three.js";

export const CHIP = { radius: 0.068, thick: 0.0155 };
export const SLIDE_MS = 500;
const COLUMN = 20;
// The body and the edge spots, by denomination. Larger ones go round again.
const CLAYS = [["#e9e6dc", "#2f63b8"], ["#c42a30", "#f4efe2"], ["#1f9a5c", "#f4efe2"], ["#22252b", "#f4efe2"], ["#7447b8", "#f4efe2"], ["#f0bb3a", "#3a2a10"], ["#e2622b", "#f4efe2"], ["#3a9fd8", "#10283a"], ["#e26fa4", "#f4efe2"], ["#8c949c", "#c42a30"]];
// Where a rack's columns stand, in chip widths: a tight cluster, and the first ones at the back.
const SPOTS = [-3, -2, -1, 0, 1, 2, 3]
  .flatMap((row) => [-3, -2, -1, 0, 1, 2, 3].map((across) => [across + (row % 2 ? 0.5 : 0), 0.87 * row]))
  .sort((one, other) => Math.hypot(one[0] - 0.2, 1.25 * one[1] - 0.3) - Math.hypot(other[0] - 0.2, 1.25 * other[1] - 0.3));

export function rackChips(seats) {
  const group = new Group();
  group.name = "chips";

  function where([spot, number], pots) {
    const { size, facing, [spot]: position } = place(spot === "pot" ? 0 : number, seats);
    if (spot !== "pot") return { position, facing, size };
    return { position: POT.clone().setX((number - (pots - 1) / 2) * Math.min(0.62, 2.6 / pots)), facing: 0, size };
  }

  function pose({ felt, motion }) {
    const done = felt.sliding.length ? ease(share(motion.age, 0, SLIDE_MS)) : 1;
    group.clear();
    for (const [at, to, columns] of done < 1 ? felt.sliding : felt.piles) {
      const [from, end] = [at, to].map((pile) => where(pile, felt.pots));
      const rack = racked(columns);
      rack.position.copy(from.position).lerp(end.position, done);
      rack.rotation.y = from.facing + (end.facing - from.facing) * done;
      rack.scale.setScalar(from.size);
      group.add(rack);
    }
  }
  return { group, pose };
}

function racked(columns) {
  const rack = new Group();
  const spots = SPOTS.slice(0, columns.length).sort((one, other) => one[1] - other[1] || one[0] - other[0]);
  columns.forEach(([value, tier, count], index) => {
    const [x, z] = spots[index].map((widths) => widths * 2.06 * CHIP.radius);
    put(rack, column(count), finish(value, tier), x, 0, z).rotation.y = scatter(index, count) - 0.5;
    const under = shadow(0.27, 0.27, 0.75);
    under.position.set(x + 0.01, 0.001, z + 0.015);
    rack.add(under);
  });
  return rack;
}

// The top half of a denomination's picture is its face, and the bottom half is a whole column's edges.
const column = once((count) => {
  const geometry = new CylinderGeometry(CHIP.radius, CHIP.radius, count * CHIP.thick, 20).translate(0, (count * CHIP.thick) / 2, 0);
  const { uv, normal, position } = geometry.attributes;
  for (let at = 0; at < uv.count; at++) {
    const [x, z] = [position.getX(at), position.getZ(at)].map((length) => (0.49 * length) / CHIP.radius);
    if (normal.getY(at)) uv.setXY(at, 0.5 + x, 0.75 - z / 2);
    else uv.setY(at, (uv.getY(at) * count) / COLUMN / 2);
  }
  geometry.clearGroups();
  return geometry;
});

const finish = once((value, tier) => {
  const [body, spots] = CLAYS[tier % CLAYS.length];
  const map = painted(256, 512, (pen) => {
    const box = (fill, ...where) => Object.assign(pen, { fillStyle: fill }).fillRect(...where);
    const thick = 256 / COLUMN;
    box(body, 0, 0, 256, 512);
    for (let chip = 0; chip < COLUMN; chip++) {
      const [y, turned] = [256 + chip * thick, scatter(chip, tier)];
      for (let mark = -1; mark < 6; mark++) box(spots, ((mark + turned) * 256) / 6, y, 12, thick);
      box("#ffffff24", 0, y, 256, 2);
      box("#00000098", 0, y + thick - 2.4, 256, 2.4);
    }
    const ring = (radius, width, colour, dashes = []) => {
      pen.beginPath();
      pen.arc(128, 128, radius, 0, 2 * Math.PI);
      pen.setLineDash(dashes);
      Object.assign(pen, { lineWidth: width, strokeStyle: colour }).stroke();
    };
    ring(112, 30, spots, [35, 82.3]);
    ring(38, 76, token("paper"));
    ring(80, 7, mix(body, "#000", 0.35));
    letter(pen, value.toLocaleString("en", { notation: "compact" }), 128, 128, 84, mix(body, "#000", 0.55), { most: 124 });
  });
  return new MeshMatcapMaterial({ matcap: clay(), map, userData: { value } });
});
