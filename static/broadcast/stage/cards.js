// Cards fly from the tray in deal order, lie face down until they are tabled, and end in the muck.
import { faint, hexagon, letter, once, painted, put, scatter, sheer, lying, symbol, token, unlit } from "./paint.js";
import { BOARD, ease, easeOut, MUCK, place, share, TRAY } from "./plan.js";
import { BoxGeometry, CylinderGeometry, Group, Shape, ShapeGeometry } from "./three.js";

export const DEAL_MS = 1100;
export const TURN_MS = 500;
const FLIGHT_MS = 380;
const [LANDED_MS, NEXT_CARD_MS, FLIP_MS] = [420, 130, 380]; // For the board.
const [WIDE, LONG, CORNER] = [0.36, 0.5, 0.03];
const HOLE = 0.72; // A hole card's size, beside one on the board.
const OVERHEAD = ["wide", "street", "showdown"];
const SUITS = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };

const outline = new Shape();
[[1, 1], [-1, 1], [-1, -1], [1, -1]].forEach(([x, y], corner) => {
  outline.absarc(x * (WIDE / 2 - CORNER), y * (LONG / 2 - CORNER), CORNER, (corner * Math.PI) / 2, ((corner + 1) * Math.PI) / 2);
});
const FACE = new ShapeGeometry(outline, 3).rotateX(-Math.PI / 2);
FACE.attributes.uv.array.forEach((length, at, uv) => (uv[at] = 0.5 + length / (at % 2 ? LONG : WIDE)));
const BACK = FACE.clone().rotateZ(Math.PI);
const SHADOW = lying(WIDE * 1.3, LONG * 1.22);
const DECK = new BoxGeometry(LONG * HOLE * 0.98, 0.035, WIDE * HOLE * 0.98);
const BUTTON = new CylinderGeometry(0.085, 0.09, 0.03, 24).translate(0, 0.015, 0).rotateY(Math.PI / 2);

export const faceUpAt = (cards) => LANDED_MS + NEXT_CARD_MS * (cards - 1) + FLIP_MS;

export function dealCards(seats) {
  const group = new Group();
  group.name = "cards";

  // `up` runs from 0, face down, to 1, face up. `lift` stands the card on its near edge.
  function lay(name, { position, turn = 0, size = 1, up = 0, lift = 0 }, about = {}) {
    const [holder, card] = [new Group(), new Group()];
    put(card, BACK, back());
    if (name && up) put(card, FACE, face(name, token(SUITS[name[1]])));
    card.rotation.set(lift, 0, Math.PI * (1 - up));
    card.position.y = position.y / size + 0.006 + (WIDE / 2) * Math.sin(Math.PI * up) + (LONG / 2) * Math.sin(lift);
    put(holder, SHADOW, shade(), 0.006, 0.002, 0.012).scale.set(Math.abs(Math.cos(Math.PI * up)), 1, Math.cos(lift));
    holder.position.copy(position).setY(0);
    holder.rotation.y = turn;
    holder.scale.setScalar(size);
    holder.userData = about;
    group.add(holder.add(card));
  }

  function flown(done, resting) {
    const gone = easeOut(done);
    const position = TRAY.clone().lerp(resting.position, gone);
    position.y += 0.22 * Math.sin(Math.PI * gone);
    return { ...resting, position, turn: resting.turn + (Math.PI / 2 - resting.turn) * (1 - gone) };
  }

  function holeCard({ frame, felt, kind, seat: subject }, age, number, index, order) {
    const seat = frame.seats[number];
    const { at, size, facing } = place(number, seats);
    const [was, is] = [felt.held_before[number], felt.held[number]];
    const moved = was === is ? 1 : ease(share(age, 0, TURN_MS));
    const shown = is === "tabled" ? moved : 0;
    const peek = kind === "decision" && subject === number && seat.cards && is === "down";
    // A tabled hand is pushed forward, and squared to the camera that will read it.
    const squared = facing * (1 - shown * OVERHEAD.includes(kind));
    const apart = (index - 0.5) * (peek ? 0.28 : 0.13 + 0.18 * shown) * size;
    const position = at(-0.2 * size, 0.003 * index, 0.28 + 0.2 * shown).add({ x: apart * Math.cos(squared), y: 0, z: -apart * Math.sin(squared) });
    const fanned = (index - 0.5) * (peek ? 0.06 : 0.2 * (1 - shown));
    const resting = { position, turn: squared - fanned, size: (HOLE + 0.1 * shown) * size, up: peek ? 1 : shown, lift: peek ? 0.95 : 0 };
    const name = seat.cards?.[index];
    if (is === "mucked") {
      const heap = MUCK.clone().add({ x: 0.14 * scatter(order) - 0.07, y: 0.0012 * order, z: 0.1 * scatter(order, 1) - 0.05 });
      return lay(null, { ...resting, position: position.lerp(heap, moved), turn: resting.turn + (1.2 + 0.7 * scatter(order, 2) - resting.turn) * moved });
    }
    const dealt = felt.dealing ? share(age, (order * (DEAL_MS - FLIGHT_MS)) / felt.deal.length, FLIGHT_MS) : 1;
    if (dealt) lay(name, flown(dealt, resting), { seat: number, name: resting.up ? name : null });
  }

  function pose(now) {
    const { frame, felt, motion: { age } } = now;
    group.clear();
    put(group, DECK, edges(), TRAY.x, TRAY.y - 0.003, TRAY.z);
    lay(null, { position: TRAY.clone().add({ x: 0, y: 0.014, z: 0 }), turn: Math.PI / 2, size: HOLE });
    if (!now.playing || !felt.deal.length) return;
    felt.deal.forEach((number, order) => holeCard(now, age, number, Number(felt.deal.indexOf(number) < order), order));
    frame.board.forEach((name, index) => {
      const fresh = index - (frame.board.length - felt.turned);
      const [dealt, up] = fresh < 0 ? [1, 1] : [share(age, NEXT_CARD_MS * fresh, FLIGHT_MS), ease(share(age, LANDED_MS + NEXT_CARD_MS * fresh, FLIP_MS))];
      if (dealt) lay(name, flown(dealt, { position: BOARD.clone().setX(0.42 * (index - 2)), turn: 0, up }), { board: index, name });
    });
    const { button, facing, size } = place(frame.button, seats);
    const puck = put(group, BUTTON, [edges(), dealer(), edges()], ...button);
    puck.rotation.y = facing;
    puck.scale.setScalar(size);
  }
  return { group, pose };
}

const card = (paint) => unlit({ map: painted(288, 400, paint) });
const stock = (pen) => Object.assign(pen, { fillStyle: token("paper") }).fillRect(0, 0, 288, 400);
const edges = once(() => unlit({ color: "#b9b4a8" }));

const face = once(([rank, suit], ink) =>
  card((pen) => {
    stock(pen);
    letter(pen, rank.replace("T", "10"), rank === "T" ? 104 : 78, 104, 196, ink, { spacing: -0.03 });
    symbol(pen, `suit-${suit}`, 180, 288, 168, ink);
  }),
);

const back = once(() =>
  card((pen) => {
    stock(pen);
    pen.roundRect(15, 15, 258, 370, 14);
    Object.assign(pen, { fillStyle: token("card-back") }).fill();
    pen.clip();
    for (let ring = 0; ring < 8; ring++) {
      hexagon(pen, 144, 200, 76 + 26 * ring);
      Object.assign(pen, { lineWidth: ring ? 3 : 6, strokeStyle: faint(token("accent"), ring ? 0.28 : 0.9) }).stroke();
    }
    symbol(pen, "suit-s", 144, 198, 76, token("accent"));
  }),
);

const shade = once(() => {
  const map = painted(64, 64, (pen) => Object.assign(pen, { shadowColor: "#000", shadowBlur: 6, shadowOffsetX: 64 }).fillRect(-56, 6, 48, 52), { flat: true });
  return sheer({ map, opacity: 0.5 });
});

const dealer = once(() => unlit({ map: painted(128, 128, (pen) => (stock(pen), letter(pen, "D", 64, 64, 96, token("spades")))) }));
