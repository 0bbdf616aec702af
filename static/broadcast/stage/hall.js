// The hall behind the table: LED walls, the audience, the truss and a floor that reflects them.
import { metal } from "./finishes.js";
import { glow, lying, once, painted, pool, put, repaint, sheer, unlit, wash } from "./paint.js";
import { around, FLOOR, moulding } from "./plan.js";
import { BackSide, BoxGeometry, CylinderGeometry, Group, InstancedMesh, Object3D, PlaneGeometry, TorusGeometry } from "./three.js";
import { crowd, mainWall, sideWall } from "./walls.js";

const RADIUS = 8;
const WALL = { width: 1536, height: 640 };
const TRUSS = { radius: 5.4, height: 3.9 };
const BLADES = [33.5, 36.5, 39.5, 42.5, 45.5, ...Array.from({ length: 11 }, (_, blade) => 112 + 4 * blade)];
const radians = (degrees) => (degrees * Math.PI) / 180;
export const TRUSS_LAMPS = Array.from({ length: 18 }, (_, lamp) => around(20 * lamp + 10, TRUSS.radius, TRUSS.height - 0.42));

export function buildHall(tournament) {
  const [group, screens, tinted] = [new Group(), new Group(), []];
  const tint = (options) => tinted[tinted.push(unlit(options)) - 1];
  const canvases = once((detail) => painted(detail * WALL.width, detail * WALL.height, () => {}, { flat: true }));
  const main = put(screens, arc(-31, 31, RADIUS, 3.6), unlit({ side: BackSide }), 0, 1.1).material;
  const lamp = tint({ side: BackSide });
  for (const height of [-0.74, 2.94]) put(screens, arc(-31, 31, RADIUS, 0.03), lamp, 0, height);

  const fade = painted(4, 64, (pen) => wash(pen, [0, 0, 0, 64], [0, "#000"], [0.5, "#333"], [0.92, "#fff"], [1, "#fff"]), { flat: true });
  const blade = tint({ map: fade });
  const band = tint({ map: painted(1024, 256, (...canvas) => sideWall(...canvas, tournament)), side: BackSide });
  const rows = [0, 1, 2].map((row) => tint({ map: painted(1024, 96, (...canvas) => crowd(...canvas, row)), side: BackSide, transparent: true }));
  for (const side of [-1, 1]) {
    for (const [index, degrees] of BLADES.entries()) {
      const tall = 4.6 - 0.5 * (index % 5);
      const mesh = put(screens, new PlaneGeometry(0.09, tall), blade, ...around(side * degrees, RADIUS - 0.2, FLOOR + 0.1 + tall / 2));
      mesh.rotation.y = -radians(side * degrees);
    }
    const stand = (radius, height) => arc(Math.min(side * 48, side * 109), Math.max(side * 48, side * 109), radius, height);
    put(screens, stand(RADIUS + 1.6, 2.6), band, 0, 1.4);
    put(screens, stand(RADIUS - 0.6, 0.03), lamp, 0, FLOOR + 0.5);
    put(group, stand(RADIUS - 0.58, 0.5), unlit({ color: "#050607", side: BackSide }), 0, FLOOR + 0.25);
    rows.forEach((people, row) => (put(group, stand(RADIUS + 0.6 * row, 0.95), people, 0, FLOOR + 0.75 + 0.4 * row).renderOrder = -row));
  }

  const mirrored = screens.clone();
  mirrored.scale.y = -1;
  mirrored.position.y = 2 * FLOOR;
  group.add(screens, mirrored, truss());
  put(group, lying(40, 40), sheer({ map: gloss() }), 0, FLOOR).renderOrder = -9;
  const rim = tint();
  for (const away of [1.75, 1.95]) put(group, moulding([[away, FLOOR + 0.01], [away + (away > 1.9 ? 0.012 : 0.04), FLOOR + 0.01]]), rim);

  let shown = "";
  // `pixels` is how wide the hall is being drawn. A wall that is small or out of focus needs less detail.
  function light({ room, wall, pixels }) {
    const detail = pixels > 640 ? 1 : pixels > 320 && wall !== "blank" ? 0.5 : 0.25;
    for (const material of tinted) material.color.set(room);
    if (shown === (shown = JSON.stringify([room, wall, detail]))) return;
    main.map = canvases(detail);
    repaint(main.map, (pen) => {
      pen.scale(detail, detail);
      mainWall(pen, WALL.width, WALL.height, { room, wall, tournament });
    });
  }
  return { group, light };
}

// Part of a cylinder round the table, whose picture reads from inside.
function arc(from, to, radius, height) {
  const geometry = new CylinderGeometry(radius, radius, height, 20, 1, true, Math.PI - radians(to), radians(to - from));
  const { uv } = geometry.attributes;
  for (let at = 0; at < uv.count; at++) uv.setX(at, 1 - uv.getX(at));
  return geometry;
}

function gloss() {
  const paint = (pen) => {
    pool(pen, [256, 256, 370], [0, "#0d1114"], [0.13, "#151a1e"], [0.2, "#080b0ddf"], [0.28, "#050709a8"], [0.4, "#030405f0"], [1, "#030405"]);
    glow(pen, [256, 256, 56, 36], "#000", 0.95);
  };
  return painted(512, 512, paint, { flat: true });
}

function truss() {
  const [group, steel, part] = [new Group(), metal("#454b52"), new Object3D()];
  const { radius, height } = TRUSS;
  for (const up of [-0.17, 0.17]) put(group, new TorusGeometry(radius, 0.03, 4, 48).rotateX(Math.PI / 2), steel, 0, height + up);
  const braces = new InstancedMesh(new BoxGeometry(0.025, 0.46, 0.025), steel, 108);
  for (let brace = 0; brace < braces.count; brace++) {
    const degrees = (360 * brace) / braces.count;
    part.position.copy(around(degrees, radius, height));
    part.rotation.set(0, -radians(degrees), brace % 2 ? 0.75 : -0.75);
    part.updateMatrix();
    braces.setMatrixAt(brace, part.matrix);
  }
  const can = new CylinderGeometry(0.12, 0.09, 0.3, 8).rotateX(Math.PI / 2).translate(0, 0, -0.15);
  for (const lamp of TRUSS_LAMPS) put(group, can, steel, ...lamp).lookAt(0, -3, 0);
  return group.add(braces);
}
