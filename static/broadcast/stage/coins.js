// Each mind is a hexagonal coin over its chair. It spins when acting, dims when folded and lies down when broke.
import { metal } from "./finishes.js";
import { glow, hexagon, faint, mix, painted, put, symbol, unlit, wash } from "./paint.js";
import { ease, LOCKERS, place } from "./plan.js";
import { CircleGeometry, Group, LatheGeometry, Vector2 } from "./three.js";

export const COIN = 0.36;
const HALF = [[0.8, 0.05], [0.845, 0.11], [0.94, 0.11], [1, 0.05]];
const PROFILE = [...HALF.map(([radius, z]) => [radius, -z]), ...HALF.toReversed()].map((point) => new Vector2(...point));
const RIM = new LatheGeometry(PROFILE, 6).rotateX(Math.PI / 2).toNonIndexed();
RIM.computeVertexNormals();
const FACE = new CircleGeometry(0.81, 6, Math.PI / 2).translate(0, 0, 0.05);

export function mint(players) {
  const group = new Group();
  const coins = players.map((player) => {
    const [coin, rim, face] = [new Group(), metal("#fff"), unlit({ map: strike(player) })];
    put(coin, RIM, rim);
    put(coin, FACE, face);
    put(coin, FACE, face).rotation.y = Math.PI;
    coin.rotation.order = "YXZ";
    group.add(coin);
    return { coin, rim, face };
  });

  function pose({ kind, seat, acting, broke, glows, motion }, camera) {
    coins.forEach(({ coin, rim, face }, number) => {
      const { at, size, facing, coin: over } = place(number, players.length);
      const inLockers = kind === "locker" && seat === number;
      const fall = seat === number ? ease(motion.fall) : 1;
      const fallen = broke[number] && !inLockers ? fall : 0;
      coin.scale.setScalar(inLockers ? COIN : COIN * size * (1 - 0.15 * fallen));
      coin.position.copy(over).lerp(at(0, 0.035, 0.36), fallen);
      coin.position.y += 0.12 * Math.sin(Math.PI * fallen);
      if (inLockers) coin.position.copy(LOCKERS).setY(COIN);
      // A coin turns most of the way to the camera, as a player would, and shows a little of its edge.
      const toCamera = Math.atan2(camera.position.x - coin.position.x, camera.position.z - coin.position.z);
      const turned = toCamera + 0.3 * Math.sin(inLockers ? -1 : facing - toCamera) + (number === acting ? 2 * Math.PI * ease(motion.spin) : 0);
      coin.rotation.set((-Math.PI / 2) * fallen - 0.08 * (1 - fallen), turned + (facing - turned) * fallen, 0);
      const closeUp = seat !== null && kind !== "wide";
      const lit = closeUp && seat === number ? Math.max(glows[number], 0.7) : glows[number];
      const bright = (0.36 + 0.64 * lit) * (closeUp && seat !== number ? 0.55 : 1);
      rim.color.set(mix(players[number].colour, "#fff", 0.18)).multiplyScalar(bright);
      face.color.setScalar(bright);
    });
  }
  return { group, pose };
}

function strike({ colour, emblem }) {
  return painted(384, 384, (pen) => {
    wash(pen, [90, 0, 294, 384], [0, mix(colour, "#06080a", 0.66)], [0.5, mix(colour, "#06080a", 0.86)], [1, "#06080a"]);
    glow(pen, [192, 192, 170], colour, 0.16);
    hexagon(pen, 192, 192, 170);
    Object.assign(pen, { lineWidth: 3, strokeStyle: faint(colour, 0.55) }).stroke();
    symbol(pen, `emblem-${emblem}`, 195, 198, 216, "#000000a0");
    Object.assign(pen, { shadowColor: colour, shadowBlur: 22 });
    symbol(pen, `emblem-${emblem}`, 192, 192, 216, mix(colour, "#fff", 0.4));
  });
}
