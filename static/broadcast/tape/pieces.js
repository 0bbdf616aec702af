// What the flat look's scenes are built from. Words only ever go in as text.
import { clone, dress } from "../js/parts.js";
import { drawCards } from "../js/table.js";

// make("h2.name", "Vera")
export function make(what, ...children) {
  const [tag, ...classes] = what.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  element.append(...children.filter(Boolean));
  return element;
}

export function styled(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(`--${name}`, value);
  return element;
}

// The heading shrinks to fit its length.
export const fitted = (what, text) => styled(make(what, text), { letters: Math.max(1, text.length) });

export function emblem(player) {
  const holder = make("span.badge", clone("emblem"));
  dress(holder, player);
  return holder;
}

export function icon(name) {
  const svg = clone("icon");
  svg.firstElementChild.setAttribute("href", `#${name}`);
  return svg;
}

export function cards(what, names) {
  const holder = make(what);
  drawCards(holder, names ?? ["", ""]);
  return holder;
}
