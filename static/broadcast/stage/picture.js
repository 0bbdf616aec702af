// The picture is two layers. The hall and the furniture are drawn once a shot, onto a plate, where there is time
// for focus and glare. Only cards, chips and coins are drawn again as they move.
import { aim, framing } from "./cameras.js";
import { dealCards } from "./cards.js";
import { rackChips } from "./chips.js";
import { mint } from "./coins.js";
import { lightLeather } from "./finishes.js";
import { buildHall } from "./hall.js";
import { paintLights } from "./lights.js";
import { buildLockers } from "./lockers.js";
import { easel, faint, glow, once, pool } from "./paint.js";
import { place } from "./plan.js";
import { furnish } from "./table.js";
import { Group, LinearSRGBColorSpace, PerspectiveCamera, WebGLRenderer } from "./three.js";
import { crown } from "./trophy.js";

export function openPicture(element) {
  const plate = element.querySelector(".plate-layer").getContext("2d", { alpha: false });
  const canvas = element.querySelector(".moving-layer");
  const renderer = new WebGLRenderer({ canvas, alpha: true, antialias: true, preserveDrawingBuffer: true });
  renderer.outputColorSpace = LinearSRGBColorSpace;
  renderer.debug.checkShaderErrors = false;
  const camera = new PerspectiveCamera(30, 16 / 9, 0.3, 40);
  const hall = once(buildHall);
  const [soft, small, glare] = [easel(1, 1), easel(320, 180), easel(320, 180)];
  small.imageSmoothingQuality = "medium";
  const moving = new Group();
  let [cast, castKey, plateKey] = [null, "", ""];

  // Where a point is in the picture, in shares of its width, and how much of that width one unit covers there.
  function see(point, width = 1) {
    const depth = -point.clone().applyMatrix4(camera.matrixWorldInverse).z;
    const { x, y } = point.clone().project(camera);
    const scale = (width * camera.projectionMatrix.elements[0]) / (2 * depth);
    return depth > 1 ? { x: (width * (1 + x)) / 2, y: (width * (1 - y) * 9) / 32, scale } : null;
  }

  function seat({ players, tournament }) {
    for (const part of cast ? [cast.furniture.group, cast.lockers.group, moving] : []) part.traverse(release);
    const props = [mint(players), rackChips(players.length), dealCards(players.length), crown(players.length)];
    cast = { furniture: furnish(players, Boolean(tournament)), lockers: buildLockers(players), props };
    moving.clear().add(...props.map((prop) => prop.group));
  }

  function bloom(pen, filter, strength) {
    small.drawImage(pen.canvas, 0, 0, 320, 180);
    glare.reset();
    Object.assign(glare, { filter }).drawImage(small.canvas, 0, 0);
    pen.save();
    Object.assign(pen, { globalCompositeOperation: "screen", globalAlpha: strength });
    pen.drawImage(glare.canvas, 0, 0, pen.canvas.width, pen.canvas.height);
    pen.restore();
  }

  function paintPlate(view, { seat, glows, players, tournament }) {
    const { width, height } = canvas;
    const { furniture, lockers } = cast;
    const backdrop = view.lockers ? lockers : hall(tournament);
    // What is out of focus needs few pixels.
    const fine = view.blur > 2 ? 0.5 : 1;
    const [across, down] = [Math.round(fine * width), Math.round(fine * height)];
    for (const part of [backdrop, furniture]) part.light({ ...view, seat, glows, pixels: across });
    lightLeather(view.room);

    renderer.setViewport(0, height - down, across, down);
    renderer.setClearColor("#030405", 1);
    renderer.render(backdrop.group, camera);
    Object.assign(soft.canvas, { width: across, height: down });
    soft.drawImage(canvas, 0, 0);
    soft.filter = `blur(${(0.7 * view.blur * across) / 1280}px)`;
    if (view.blur) soft.drawImage(soft.canvas, 0, 0);
    soft.filter = "none";
    if (!view.lockers) paintLights(soft, (point) => see(point, across), view);
    bloom(soft, "blur(7px)", 0.5);
    plate.reset();
    plate.drawImage(soft.canvas, 0, 0, width, height);

    renderer.setViewport(0, 0, width, height);
    renderer.setClearColor("#000", 0);
    renderer.render(view.lockers ? lockers.bench : furniture.group, camera);
    plate.drawImage(canvas, 0, 0);
    bloom(plate, "brightness(0.72) contrast(3) blur(2px)", 0.8);
    plate.globalCompositeOperation = "screen";
    players.forEach(({ colour }, number) => {
      const seen = glows[number] && !view.lockers && see(place(number, players.length).coin, width);
      if (seen) glow(plate, [seen.x, seen.y, (number === seat ? 1 : 0.66) * seen.scale], colour, number === seat ? 0.55 : 0.26);
    });
    plate.globalCompositeOperation = "source-over";
    pool(plate, [width / 2, height / 2, 0.74 * width, 0.84 * height], [0.42, faint("#000", view.dim)], [1, "#000000d8"]);
  }

  function draw(now, width) {
    if (canvas.width !== width) {
      renderer.setSize(width, Math.round((width * 9) / 16), false);
      Object.assign(plate.canvas, { width, height: canvas.height });
    }
    const view = framing(now);
    aim(camera, view);
    if (castKey !== (castKey = JSON.stringify([now.players, now.tournament]))) seat(now);
    if (plateKey !== (plateKey = JSON.stringify([view, now.seat, now.glows, castKey, width]))) paintPlate(view, now);
    for (const prop of cast.props) prop.pose(now, camera);
    renderer.render(moving, camera);
    return view;
  }

  canvas.addEventListener("webglcontextrestored", () => (plateKey = ""));
  return { draw, see, moving };
}

function release({ geometry, material }) {
  geometry?.dispose();
  for (const each of [material ?? []].flat()) each.map?.dispose();
}
