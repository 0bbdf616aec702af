// The furniture: felt, rail, the dealer's tray and a chair for each seat.
import { leather, metal } from "./finishes.js";
import { easel, faint, glow, hexagon, letter, lying, mix, once, painted, pool, put, scatter, sheer, spot, symbol, token, unlit } from "./paint.js";
import { BOARD, FLOOR, moulding, place, ROUND, STRAIGHT, TRAY } from "./plan.js";
import { AdditiveBlending, BoxGeometry, CapsuleGeometry, CatmullRomCurve3, CylinderGeometry, ExtrudeGeometry, Group, PlaneGeometry, Shape, ShapeGeometry, TubeGeometry, Vector3 } from "./three.js";

const [WIDE, DEEP] = [2 * (STRAIGHT + ROUND), 2 * ROUND];
const PADDING = Array.from({ length: 11 }, (_, step) => [0.27 - 0.16 * Math.cos(step * 0.37), 0.035 + 0.095 * Math.sin(step * 0.37)]);
export const RAIL = moulding(PADDING);
const PLEAT = new CapsuleGeometry(0.1, 0.56, 4, 10).scale(1, 1, 0.4);
const ARM = new CapsuleGeometry(0.055, 0.45, 3, 10).rotateX(Math.PI / 2);

export function furnish(players, numbered) {
  const group = new Group();
  const lamp = unlit();
  const outline = new Shape().absarc(STRAIGHT, 0, ROUND, -Math.PI / 2, Math.PI / 2).absarc(-STRAIGHT, 0, ROUND, Math.PI / 2, -Math.PI / 2);
  put(group, new ShapeGeometry(outline, 24).rotateX(-Math.PI / 2), unlit({ map: cloth() }));
  put(group, moulding([[-0.015, 0], [-0.01, 0.008], [0.005, 0.008]]), metal(mix(token("accent"), "#000", 0.3)));
  put(group, moulding([[0.005, 0.008], [0.12, 0.008]]), unlit({ color: "#120d0b" }));
  put(group, moulding([[0.095, 0.009], [0.116, 0.045]]), lamp);
  put(group, RAIL, leather());
  put(group, moulding([[0.4, -0.02], [0.39, -0.2], [0.2, -0.26]]), leather("#aaa"));
  put(group, moulding([[0.402, -0.1], [0.401, -0.118]]), lamp);
  put(group, moulding([[-0.5, -0.26], [-0.62, FLOOR + 0.1], [-0.4, FLOOR]]), leather("#777"));
  tray(group);
  const chairs = players.map((_, number) => chair(group, place(number, players.length), numbered && number + 1));
  const pooled = put(group, lying(1.9, 1.5), sheer({ map: spot(), blending: AdditiveBlending, opacity: 0.24 }));

  function light({ room, seat, glows, tagged }) {
    lamp.color.set(room);
    chairs.forEach(({ piping, plaque }, number) => {
      piping.color.set(players[number].colour).multiplyScalar(number === seat ? 1 : 0.15 + 0.85 * glows[number]);
      if (plaque) plaque.visible = !tagged; // A name tag covers it, and has the number.
    });
    pooled.visible = seat !== null;
    if (seat === null) return;
    const { at, facing } = place(seat, players.length);
    pooled.position.copy(at(0, 0.002, 0.45));
    pooled.rotation.y = facing;
    pooled.material.color.set(room);
  }
  return { group, light };
}

const cloth = once(() => {
  const texture = painted(2048, 1024, (pen, width, height) => {
    const [felt, gold] = [token("felt"), token("accent")];
    const scale = width / WIDE;
    pool(pen, [width / 2, height * 0.52, width * 0.66, height * 0.86], [0, mix(felt, "#3fd6a0", 0.2)], [0.4, felt], [0.8, token("felt-edge")], [1, token("felt-edge")]);
    pen.fillStyle = pen.createPattern(weave(), "repeat");
    pen.fillRect(0, 0, width, height);
    pen.transform(1, 0, 0, height / DEEP / scale, width / 2, height / 2);
    const ring = (inset, thick, colour) => {
      const radius = (ROUND - inset) * scale;
      pen.beginPath();
      pen.roundRect(-STRAIGHT * scale - radius, -radius, 2 * (STRAIGHT * scale + radius), 2 * radius, radius);
      Object.assign(pen, { lineWidth: thick, strokeStyle: colour }).stroke();
    };
    for (let thick = 8; thick < 90; thick += 8) ring(0, thick, "#0000000e");
    ring(0.56, 3, faint(gold, 0.34));
    ring(0.585, 1.5, faint(gold, 0.2));
    letter(pen, "AGENT POKER LEAGUE", 0, -0.5 * scale, 62, faint(gold, 0.4), { spacing: 0.3 });
    for (const side of [-1, 1]) symbol(pen, "suit-s", side * 1.42 * scale, 0.2 * scale, 130, "#00000024");
    for (let card = -2; card <= 2; card++) {
      pen.beginPath();
      pen.roundRect((card * 0.42 - 0.19) * scale, (BOARD.z - 0.26) * scale, 0.38 * scale, 0.52 * scale, 12);
      Object.assign(pen, { lineWidth: 2, strokeStyle: "#ffffff1c" }).stroke();
    }
  });
  texture.repeat.set(1 / WIDE, 1 / DEEP);
  texture.offset.set(0.5, 0.5);
  return texture;
});

function weave() {
  const pen = easel(96, 96);
  const threads = pen.createImageData(96, 96);
  threads.data.forEach((_, at) => (threads.data[at] = at % 4 === 3 ? 22 * scatter(at) : 0));
  pen.putImageData(threads, 0, 0);
  return pen.canvas;
}

function tray(group) {
  put(group, new BoxGeometry(0.46, 0.05, 0.36), metal("#2b2b2e"), TRAY.x, 0.025, TRAY.z);
  for (const side of [-1, 1]) put(group, new BoxGeometry(0.014, 0.09, 0.36), metal(token("accent")), side * 0.23, 0.045, TRAY.z);
}

function shoulders(width, height) {
  const [x, y] = [width / 2, height / 2];
  const shape = new Shape().moveTo(0.8 * x, -y).lineTo(x, y - 0.24).quadraticCurveTo(1.03 * x, y, x - 0.22, y);
  return shape.lineTo(0.22 - x, y).quadraticCurveTo(-1.03 * x, y, -x, y - 0.24).lineTo(-0.8 * x, -y);
}

const cushion = once((width, height, depth) => {
  const padding = { depth: 0.01, bevelSize: depth / 2, bevelThickness: depth / 2, bevelSegments: 3, curveSegments: 5 };
  return smoothed(new ExtrudeGeometry(shoulders(width, height), padding));
});

const piped = once((width, height) => {
  const points = shoulders(width, height).getSpacedPoints(48).map(({ x, y }) => new Vector3(x, y, 0));
  return new TubeGeometry(new CatmullRomCurve3(points), 48, 0.009, 4);
});

// Faces that meet at a corner share its normal, so that upholstery looks stuffed.
function smoothed(geometry) {
  const { position, normal } = geometry.attributes;
  const sums = new Map();
  const corners = Array.from({ length: position.count }, (_, at) => position.array.slice(3 * at, 3 * at + 3).join());
  corners.forEach((corner, at) => sums.set(corner, (sums.get(corner) ?? [0, 0, 0]).map((sum, axis) => sum + normal.array[3 * at + axis])));
  corners.forEach((corner, at) => normal.setXYZ(at, ...sums.get(corner)));
  geometry.normalizeNormals();
  return geometry;
}

function chair(parent, { chair: position, facing, size }, number) {
  const [group, piping] = [new Group(), unlit()];
  put(group, cushion(0.74, 0.86, 0.14), leather(), 0, -0.06, -0.2);
  put(group, piped(0.8, 0.92), piping, 0, -0.06, -0.125);
  for (const x of [-0.2, 0, 0.2]) put(group, PLEAT, leather("#bbb"), x, -0.1, -0.125);
  put(group, cushion(0.7, 0.6, 0.16), leather(), 0, -0.52, 0.12).rotation.x = Math.PI / 2;
  for (const side of [-1, 1]) put(group, ARM, leather(), side * 0.42, -0.22, 0.1);
  put(group, new CylinderGeometry(0.04, 0.04, 0.45, 10), metal("#555"), 0, FLOOR + 0.22);
  put(group, new CylinderGeometry(0.06, 0.34, 0.06, 20), leather("#999"), 0, FLOOR + 0.03);
  const plaque = number && put(group, new PlaneGeometry(0.26, 0.26), sheer({ map: badge(number) }), 0, 0.235, -0.07);
  group.position.copy(position);
  group.rotation.y = facing;
  group.scale.set(size, 1, size);
  parent.add(group);
  return { piping, plaque };
}

const badge = once((number) =>
  painted(128, 128, (pen) => {
    glow(pen, [64, 64, 64], "#000", 0.6);
    hexagon(pen, 64, 64, 56);
    Object.assign(pen, { fillStyle: token("accent") }).fill();
    letter(pen, number, 64, 64, 78, token("on-accent"));
  }),
);
