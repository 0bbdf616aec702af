// Draws a frame on the felt.
import { chips, clone, dress, fill, flag, mindLabel, odds, ordinal, resize, sentence } from "./parts.js";

const FACE_DOWN = ["", ""];
const RANKS = { T: "10", J: "Jack", Q: "Queen", K: "King", A: "Ace" };
const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };

export function drawTable(root, frame) {
  const table = root.querySelector(".table");
  const { small_blind, big_blind, ante } = frame.stakes;
  const blinds = `Blinds ${small_blind.toLocaleString("en")}/${big_blind.toLocaleString("en")}`;
  const sidePots = frame.pots.map((size, index) => `${index ? "Side" : "Main"} ${chips(size, frame)}`);
  root.dataset.step = frame.step;
  flag(table, { crowded: frame.seats.length > 6 });
  fill(root, {
    ".level": [frame.hand && `Hand ${frame.hand}`, frame.level && `Level ${frame.level}`, blinds, ante && `Ante ${ante.toLocaleString("en")}`].filter(Boolean).join(" · "),
    ".pot b": frame.pot ? chips(frame.pot, frame) : "",
    ".side-pots": sidePots.length > 1 && frame.pot ? sidePots.join(" · ") : "",
    ".notice": frame.paused ? `Paused. ${frame.paused}` : ["seated", "closed"].includes(frame.step) ? sentence(frame) : "",
  });
  drawCards(table.querySelector(".board"), frame.board);
  const places = resize(table.querySelector(".seats"), frame.seats.length, () => clone("seat"));
  places.forEach((place, number) => drawSeat(place, number, frame, root.dataset.chair));
}

export function drawCards(holder, cards) {
  cards.forEach((name, index) => {
    const there = holder.children[index];
    if (there?.dataset.card === name) return;
    const card = clone("card");
    card.setAttribute("aria-label", name ? `${RANKS[name[0]] ?? name[0]} of ${SUITS[name[1]]}` : "Face down");
    card.dataset.card = name;
    card.dataset.suit = name.slice(1);
    card.querySelector("text").textContent = name.slice(0, 1).replace("T", "10");
    card.querySelector("use").setAttribute("href", `#suit-${name.slice(1)}`);
    if (there) there.replaceWith(card);
    else holder.append(card);
  });
  resize(holder, cards.length);
}

// A player's own `chair` is drawn at the bottom.
function drawSeat(place, number, frame, chair) {
  const seat = frame.seats[number];
  const element = place.querySelector(".seat");
  const inPlay = !["seated", "closed"].includes(frame.step) && seat.status !== "out";
  const [verb, words] = badge(seat, frame);
  const best = Math.max(...frame.seats.map((other) => other.chance ?? 0));
  const showsChance = inPlay && seat.chance !== null && frame.step !== "award";
  const [x, y] = around((number - (chair ?? 0)) / frame.seats.length);
  place.style.setProperty("--x", x);
  place.style.setProperty("--y", y);
  place.style.setProperty("--y-clear-of-board", Math.abs(y) > 0.42 ? y : y < -0.01 ? -0.42 : 0.42);
  dress(place, seat.player);
  element.dataset.status = seat.status;
  element.querySelector(".last").dataset.verb = verb;
  flag(element, { acting: frame.to_act === number, won: seat.won, own: String(number) === chair });
  flag(element.querySelector(".last"), { instinct: seat.on_instinct && verb === seat.last && frame.to_act !== number });
  flag(element.querySelector(".position"), { button: inPlay && frame.button === number });
  flag(element.querySelector(".chance"), { leads: seat.chance === best });
  fill(place, {
    ".name": seat.player.name,
    ".mind": mindLabel(seat.player),
    ".stack": seat.status === "all_in" && !seat.stack && !seat.place ? "All in" : chips(seat.stack, frame),
    ".position": inPlay ? seat.position : "",
    ".chance": showsChance ? odds(seat.chance, frame) : "",
    ".last": words,
    ".wager b": seat.wager ? chips(seat.wager, frame) : "",
  });
  drawCards(element.querySelector(".hole"), inPlay ? (seat.cards ?? (seat.status === "folded" ? [] : FACE_DOWN)) : []);
}

function badge(seat, frame) {
  if (seat.won) return ["won", `Wins ${chips(seat.won, frame)}`];
  if (seat.place) return ["out", `Out in ${ordinal(seat.place)}`];
  if (seat.status === "out") return ["out", "Out"];
  return [seat.last, seat.last];
}

// Clockwise from the bottom, on a curve between an ellipse and a rectangle.
function around(turn) {
  const angle = 2 * Math.PI * (turn + 0.25);
  return [Math.cos(angle), Math.sin(angle)].map((value) => (Math.sign(value) * Math.abs(value) ** 0.7).toFixed(3));
}
