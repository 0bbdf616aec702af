// Brushes. All light in the hall is painted once onto canvases, since a machine without a GPU cannot afford lamps.
import { CanvasTexture, Color, LinearFilter, Mesh, MeshBasicMaterial, PlaneGeometry } from "./three.js";

export const token = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
export const mix = (one, other, share) => `#${new Color(one).lerp(new Color(other), share).getHexString()}`;
export const faint = (colour, alpha) => `#${new Color(colour).getHexString()}${Math.round(255 * alpha).toString(16).padStart(2, "0")}`;

// The same scatter every time, from 0 to 1.
export function scatter(...numbers) {
  const hash = numbers.reduce((sum, number) => Math.imul(sum ^ (sum >>> 15) ^ (number + 0x9e3779b9), 0x85ebca6b), 1);
  return (Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
}

export function easel(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
}

export function painted(width, height, paint, { flat = false } = {}) {
  const pen = easel(width, height);
  paint(pen, width, height);
  const texture = new CanvasTexture(pen.canvas);
  return Object.assign(texture, flat ? { generateMipmaps: false, minFilter: LinearFilter } : { anisotropy: 4 });
}

export function repaint(texture, paint) {
  const pen = texture.image.getContext("2d");
  pen.reset();
  paint(pen, pen.canvas.width, pen.canvas.height);
  texture.needsUpdate = true;
}

function shaded(gradient, stops) {
  for (const [at, colour] of stops) gradient.addColorStop(at, colour);
  return gradient;
}

export function wash(pen, [x0, y0, x1, y1], ...stops) {
  pen.fillStyle = shaded(pen.createLinearGradient(x0, y0, x1, y1), stops);
  pen.fillRect(0, 0, 4096, 4096);
}

export function pool(pen, [x, y, across, down = across], ...stops) {
  pen.save();
  pen.transform(across, 0, 0, down, x, y);
  pen.fillStyle = shaded(pen.createRadialGradient(0, 0, 0, 0, 0, 1), stops);
  pen.fillRect(-1, -1, 2, 2);
  pen.restore();
}

export function glow(pen, where, colour, strength) {
  pool(pen, where, ...[0, 0.2, 0.4, 0.6, 0.8, 1].map((at) => [at, faint(colour, strength * (1 - at * at) ** 3)]));
}

export function letter(pen, text, x, y, size, colour, { spacing = 0, most } = {}) {
  Object.assign(pen, { font: `600 ${size}px Barlow`, letterSpacing: `${spacing * size}px`, fillStyle: colour });
  Object.assign(pen, { textAlign: "center", textBaseline: "alphabetic" });
  pen.fillText(text, x + (spacing * size) / 2, y + 0.35 * size, most);
}

export function hexagon(pen, x, y, radius) {
  pen.beginPath();
  for (let corner = 0; corner < 6; corner++) pen.lineTo(x + radius * Math.sin((corner * Math.PI) / 3), y + radius * Math.cos((corner * Math.PI) / 3));
  pen.closePath();
}

// One of the site's SVG symbols, centred. Emblems are lines, and suits are solid.
export function symbol(pen, id, x, y, size, colour) {
  pen.save();
  pen.transform(size / 24, 0, 0, size / 24, x - size / 2, y - size / 2);
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineJoin: "round" });
  for (const part of document.getElementById(id)?.children ?? []) {
    const read = (name) => part.getAttribute(name);
    const path = new Path2D(read("d") ?? "");
    if (read("r")) path.arc(read("cx"), read("cy"), read("r"), 0, 2 * Math.PI);
    Object.assign(pen, { lineWidth: read("stroke-width") ?? 1.5, lineCap: read("stroke-linecap") ?? "round" });
    pen.setLineDash(read("stroke-dasharray")?.split(" ") ?? []);
    if (id.startsWith("emblem")) pen.stroke(path);
    else pen.fill(path, read("fill-rule") ?? "nonzero");
  }
  pen.restore();
}

export function once(make) {
  const made = new Map();
  return (...given) => {
    const key = given.join();
    if (!made.has(key)) made.set(key, make(...given));
    return made.get(key);
  };
}

export const unlit = (options) => new MeshBasicMaterial(options);
export const sheer = (options) => unlit({ transparent: true, depthWrite: false, ...options });
export const lying = (width, depth) => new PlaneGeometry(width, depth).rotateX(-Math.PI / 2);
export const spot = once(() => painted(64, 64, (pen) => glow(pen, [32, 32, 32], "#fff", 1), { flat: true }));

const square = lying(1, 1);
const shade = once((opacity) => sheer({ map: spot(), color: "#000", opacity }));

export function shadow(width, depth, opacity) {
  const mesh = new Mesh(square, shade(opacity));
  mesh.scale.set(width, 1, depth);
  mesh.position.y = 0.001;
  return mesh;
}

export function put(parent, geometry, material, x = 0, y = 0, z = 0) {
  const mesh = new Mesh(geometry, material);
  mesh.position.set(x, y, z);
  parent.add(mesh);
  return mesh;
}
