// The champion's cup, and the paper that falls on it.
import { gilt, leather } from "./finishes.js";
import { put, scatter, shadow, token, unlit } from "./paint.js";
import { place } from "./plan.js";
import { Color, CylinderGeometry, DoubleSide, Group, InstancedMesh, LatheGeometry, MeshMatcapMaterial, Object3D, PlaneGeometry, SplineCurve, TorusGeometry, Vector2 } from "./three.js";

const CUP = [[0.13, 0.12], [0.11, 0.15], [0.04, 0.19], [0.025, 0.27], [0.05, 0.31], [0.028, 0.35], [0.1, 0.42], [0.165, 0.54], [0.18, 0.7], [0.205, 0.78]];
const PAPER = 260;

export function crown(seats) {
  const [group, cup, piece] = [new Group(), new Group(), new Object3D()];
  const gold = new MeshMatcapMaterial({ matcap: gilt(), side: DoubleSide });
  put(cup, new LatheGeometry(new SplineCurve(CUP.map((point) => new Vector2(...point))).getPoints(36), 28), gold);
  put(cup, new TorusGeometry(0.205, 0.01, 6, 28).rotateX(Math.PI / 2), gold, 0, 0.78);
  put(cup, new CylinderGeometry(0.16, 0.19, 0.12, 6), leather(), 0, 0.06);
  for (const side of [-1, 1]) put(cup, new TorusGeometry(0.115, 0.014, 6, 18, 1.25 * Math.PI).rotateZ(-0.72 * Math.PI).rotateY(side < 0 ? Math.PI : 0), gold, side * 0.19, 0.59);
  const paper = new InstancedMesh(new PlaneGeometry(0.04, 0.022), unlit({ side: DoubleSide }), PAPER);
  paper.frustumCulled = false;
  group.add(cup.add(shadow(0.8, 0.8, 0.75)), paper);

  function pose({ kind, seat, frame, motion: { shower } }) {
    group.visible = kind === "champion" && seat !== null;
    if (!group.visible) return;
    const { at, facing } = place(seat, seats);
    const colours = [token("accent"), token("accent"), token("paper"), frame.seats[seat].player.colour];
    cup.position.copy(at(-0.5, 0, 0.34));
    cup.rotation.y = facing;
    cup.scale.setScalar(0.85);
    for (let one = 0; one < PAPER; one++) {
      const chance = (which) => scatter(one, which);
      const fallen = (chance(0) + (shower / 1000) * (0.16 + 0.12 * chance(1))) % 1;
      const flutter = 7 * chance(2) + (shower / 1000) * (3 + 4 * chance(3));
      piece.position.copy(at(5 * chance(4) - 2.5 + 0.04 * Math.sin(flutter), 2.1 * (1 - fallen), 2.6 * chance(5) - 1.3));
      piece.rotation.set(flutter, 0.6 * flutter, 6 * chance(6));
      piece.updateMatrix();
      paper.setMatrixAt(one, piece.matrix);
      paper.setColorAt(one, new Color(colours[one % 4]).multiplyScalar(0.7 + 0.3 * Math.cos(flutter)));
    }
    paper.instanceMatrix.needsUpdate = paper.instanceColor.needsUpdate = true;
  }
  return { group, pose };
}
