// What things are made of. Each finish is a picture of a lit ball, so shading a pixel is one look-up.
import { glow, once, painted, repaint, wash } from "./paint.js";
import { MeshMatcapMaterial } from "./three.js";

const ball = (paint) => painted(128, 128, paint, { flat: true });

export const polish = once(() =>
  ball((pen) => {
    wash(pen, [44, 0, 84, 128], [0, "#fff"], [0.26, "#fff"], [0.42, "#a8a8a8"], [0.52, "#e6e6e6"], [0.62, "#606060"], [0.76, "#343434"], [0.9, "#8c8c8c"], [1, "#bbb"]);
    glow(pen, [14, 60, 20, 60], "#fff", 0.9);
    glow(pen, [92, 62, 16, 70], "#000", 0.55);
    glow(pen, [120, 60, 14, 50], "#fff", 0.8);
  }),
);

export const clay = once(() =>
  ball((pen) => {
    wash(pen, [0, 0, 128, 0], [0, "#777"], [0.3, "#ececec"], [0.55, "#d0d0d0"], [0.88, "#585858"], [1, "#6a6a6a"]);
    glow(pen, [64, 8, 70, 56], "#fff", 1);
  }),
);

export const gilt = once(() =>
  ball((pen) => {
    const bands = ["#fff0b8", "#c98a1c", "#fff6d0", "#ffd45e", "#d99420", "#5c3305", "#8f560c", "#f2b84b", "#fff0b8", "#a8680e"];
    wash(pen, [0, 0, 128, 0], ...bands.map((colour, band) => [band / 9, colour]));
    glow(pen, [64, 0, 70, 44], "#fff3c4", 0.95);
    glow(pen, [64, 132, 70, 40], "#4a2703", 0.8);
  }),
);

const hide = once(() => ball(() => {}));
export const leather = once((color = "#fff") => new MeshMatcapMaterial({ matcap: hide(), color }));
export const metal = (color) => new MeshMatcapMaterial({ matcap: polish(), color });

// Leather catches the room's colour along its edges.
export function lightLeather(room) {
  repaint(hide(), (pen) => {
    wash(pen, [0, 0, 0, 128], [0, "#2b2624"], [0.45, "#161312"], [1, "#040404"]);
    glow(pen, [60, 24, 56, 22], "#8a7f78", 0.5);
    glow(pen, [64, -3, 62, 13], room, 0.5);
    glow(pen, [-2, 50, 18, 56], room, 0.5);
    glow(pen, [130, 50, 18, 56], room, 0.5);
  });
}
