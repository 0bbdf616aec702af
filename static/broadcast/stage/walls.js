// What the LED walls show. A tournament has its own: a lattice and its name, where the league has rays and the spade.
import { faint, glow, hexagon, letter, mix, scatter, symbol, token, wash } from "./paint.js";

export function mainWall(pen, width, height, { room, wall, tournament }) {
  const [x, y] = [width / 2, height * (wall === "low" ? 0.72 : 0.45)];
  wash(pen, [0, 0, 0, height], [0, "#04060a"], [0.6, mix(room, "#04060a", 0.93)], [1, mix(room, "#04060a", 0.8)]);
  glow(pen, [x, height * 1.04, width * 0.56, height * 0.3], room, 0.55);
  (tournament ? lattice : rays)(pen, width, height, room);
  glow(pen, [x, y, width * 0.46, height * 0.36], "#04060a", 0.8);
  const most = width * 0.86;
  if (wall.words) {
    letter(pen, wall.over.toUpperCase(), x, y - 150, 64, token("accent"), { spacing: 0.3, most });
    letter(pen, wall.words.toUpperCase(), x, y, 230, token("ink"), { spacing: 0.02, most });
    letter(pen, wall.under.toUpperCase(), x, y + 150, 54, token("accent"), { spacing: 0.2, most });
  } else if (wall !== "blank") {
    symbol(pen, tournament ? "trophy" : "suit-s", x, y - 100, 84, token("accent"));
    letter(pen, (tournament || "Agent Poker League").toUpperCase(), x, y, wall === "low" ? 76 : 104, token("ink"), { spacing: 0.12, most: 0.75 * most });
  }
  pen.fillStyle = "#00000050";
  for (let seam = 128; seam < width; seam += 128) pen.fillRect(seam, 0, 1.5, height);
  for (let seam = 128; seam < height; seam += 128) pen.fillRect(0, seam, width, 1.5);
}

function rays(pen, width, height, room) {
  for (let ring = 0; ring < 9; ring++) {
    hexagon(pen, width / 2, height / 2, 330 + 68 * ring);
    Object.assign(pen, { lineWidth: 2 + 2.4 * ring, strokeStyle: faint(room, 0.16 + 0.07 * ring) }).stroke();
  }
}

function lattice(pen, width, height, room) {
  for (let row = 0; row * 66 < height + 66; row++) {
    for (let column = 0; column * 76 < width + 76; column++) {
      const x = 76 * (column + (row % 2) / 2);
      hexagon(pen, x, 66 * row, 39);
      pen.fillStyle = faint(room, (0.04 + 0.6 * scatter(row, column) ** 2) * Math.min(1, Math.abs((2 * x) / width - 1) ** 1.5 + 0.06));
      pen.fill();
    }
  }
}

// The band behind the audience, in white: the room's colour tints it.
export function sideWall(pen, width, height, tournament) {
  wash(pen, [0, 0, 0, height], [0, "#050505"], [0.5, "#161616"], [1, "#767676"]);
  if (tournament) return lattice(pen, width, height, "#fff");
  [..."shcdshcd"].forEach((suit, index) => symbol(pen, `suit-${suit}`, ((index + 0.5) * width) / 8, height * 0.36, 62, "#ffffff70"));
}

export function crowd(pen, width, height, row) {
  for (let seat = 0; seat < 26; seat++) {
    const [x, top] = [((seat + 0.25 + 0.5 * scatter(row, seat)) * width) / 26, 8 + 16 * scatter(seat, row, 1)];
    for (const [lift, colour] of [[1.6, "#8a8a8a"], [0, mix("#060606", "#1c1c1c", scatter(seat, row, 2))]]) {
      pen.beginPath();
      pen.ellipse(x, top + 10 - lift, 7.5, 9.5, 0, 0, 2 * Math.PI);
      pen.roundRect(x - 17, top + 20 - lift, 34, height, 12);
      Object.assign(pen, { fillStyle: colour }).fill();
    }
  }
}
