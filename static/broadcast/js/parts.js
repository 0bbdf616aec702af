// Small things that every drawing needs. Text from a frame only ever goes in as text.

export const clone = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

export function fill(root, texts) {
  for (const [selector, text] of Object.entries(texts)) {
    const element = root.querySelector(selector);
    if (element.textContent !== text) element.textContent = text;
  }
}

export function flag(element, flags) {
  for (const [name, on] of Object.entries(flags)) element.toggleAttribute(`data-${name}`, Boolean(on));
}

export function dress(element, player) {
  element.style.setProperty("--mind", player.colour);
  element.querySelector(".emblem use")?.setAttribute("href", `#emblem-${player.emblem}`);
}

export function resize(list, length, make) {
  while (list.children.length > length) list.lastElementChild.remove();
  while (list.children.length < length) list.append(make());
  return [...list.children];
}

export function chips(amount, frame, signDisplay = "auto") {
  const inBlinds = document.documentElement.hasAttribute("data-big-blinds");
  const value = inBlinds ? amount / frame.stakes.big_blind : amount;
  // One chip must not read as no big blinds.
  const finer = inBlinds && Number.isInteger(amount) && Math.abs(value) < 0.1 ? { maximumSignificantDigits: 1 } : {};
  const digits = value.toLocaleString("en", { maximumFractionDigits: inBlinds ? 1 : 0, signDisplay, ...finer });
  return digits.replace("-", "−") + (inBlinds ? " bb" : "");
}

export function minutes(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

const PLACES = new Intl.PluralRules("en", { type: "ordinal" });
export const ordinal = (place) => place + ({ one: "st", two: "nd", few: "rd" }[PLACES.select(place)] ?? "th");
export const percent = (share) => `${Math.round(100 * share)}%`;
export const odds = (chance, frame) => (frame.chances_exact ? "" : "~") + percent(chance);
const SUITS = { c: "♣", d: "♦", h: "♥", s: "♠" };
export const spelled = (cards) => cards.map(([rank, suit]) => rank.replace("T", "10") + SUITS[suit]).join(" ");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const mindLabel = (player) => (player.mind === "chart" ? "Playing a chart" : player.label);

export const isMistake = ({ grade, verdict }) => ["mistake", "blunder"].includes(grade?.name) && verdict.basis !== "ranges assumed";

export function sentence(frame) {
  const name = frame.subject === null ? "" : frame.seats[frame.subject].player.name;
  return [name, frame.says, frame.amount && chips(frame.amount, frame)].filter(Boolean).join(" ");
}

export const told = (frame) => sentence(frame) + (frame.step === "board" ? `: ${spelled(frame.board)}` : "");

export function drawStatus(root, status) {
  root.querySelector(".status").dataset.status = status;
  fill(root, { ".status": capital(status) });
}
