// The flat look's close shots of a hand.
import { capital, chips, mindLabel, odds, percent } from "../js/parts.js";
import { cards, emblem, fitted, icon, make, styled } from "./pieces.js";

const MOST_RIVALS = 3;
const contenders = (frame) => frame.seats.filter((seat) => ["in", "all_in"].includes(seat.status));
const behind = (seat, frame) => (seat.stack ? chips(seat.stack, frame) : "All in");
const pot = (frame) => make("p.middle-pot", icon("chip"), make("span", "Pot"), make("b", chips(frame.pot, frame)));

function board(frame, fresh = 0) {
  const row = cards(".spread", frame.board);
  [...row.children].slice(frame.board.length - fresh).forEach((card) => card.classList.add("fresh"));
  while (row.children.length < 5) row.append(make("i.slot"));
  return row;
}

function runner(seat, frame) {
  const best = Math.max(...frame.seats.map((other) => other.chance ?? 0));
  const over = frame.step === "award";
  const chance = !over && seat.chance !== null;
  const figure = over ? seat.won && `+${chips(seat.won, frame)}` : chance && odds(seat.chance, frame);
  const told = make(".told", make("h2", seat.player.name), make("p", capital(seat.holding) || behind(seat, frame)));
  const plate = make(".nameplate", emblem(seat.player), told, figure && make("b.figure", figure));
  const item = make("li", cards(".pocket", seat.cards), plate);
  item.dataset.standing = over ? (seat.won ? "ahead" : "beaten") : chance && seat.chance === best ? "ahead" : "";
  return styled(item, { mind: seat.player.colour, share: over ? "100%" : percent(seat.chance ?? 0) });
}

function runners(frame, seats = contenders(frame), what = "ol.runners") {
  const list = make(what, ...seats.map((seat) => runner(seat, frame)));
  list.dataset.crowd = seats.length > 6 ? "many" : seats.length > 3 ? "some" : seats.length > 2 ? "three" : "";
  return list;
}

function rivals(frame, hero) {
  const others = contenders(frame).filter((seat) => seat !== hero).sort((a, b) => b.wager - a.wager);
  const more = others.length - MOST_RIVALS;
  const list = runners(frame, others.slice(0, MOST_RIVALS), "ol.rivals");
  return make(".against", make("h3", more > 0 ? `Against these and ${more} more` : "Against"), list);
}

function hero(seat, frame) {
  const about = [seat.position, seat.stack ? `${chips(seat.stack, frame)} behind` : "All in", mindLabel(seat.player)];
  return make("header.hero", emblem(seat.player), make("", fitted("h1", seat.player.name), make("p", about.filter(Boolean).join(" · "))));
}

function decision(shot, frame, root) {
  const seat = frame.seats[shot.seat];
  const chance = seat.chance !== null && make("p.to-win", make("b", odds(seat.chance, frame)), "to win");
  const held = cards(".pocket", seat.cards);
  held.toggleAttribute("data-folded", seat.status === "folded");
  const panel = root.querySelector(".side .decision").cloneNode(true);
  const mark = root.querySelector(".third .mark").cloneNode(true);
  const middle = make(".centre", board(frame), make(".figures", pot(frame), chance));
  return [hero(seat, frame), make(".holding-row", held, middle), rivals(frame, seat), make(".judged", panel, mark.textContent && mark)];
}

function allIn(shot, frame) {
  const seat = frame.seats[shot.seat];
  const shout = make(".shout", make("p", `${seat.player.name} ${frame.says} ${chips(frame.amount, frame)}`), make("h1", "All in"));
  const middle = make(".centre", frame.board.length && board(frame), pot(frame));
  return [shout, make(".holding-row", runners(frame, [seat]), middle)];
}

function duel(shot, frame) {
  const top = make("header.over", shot.kicker && make("b.billing", shot.kicker), fitted("h1", shot.heading), frame.pot && pot(frame));
  const fresh = shot.kind !== "street" ? 0 : frame.board.length === 3 ? 3 : 1;
  return [top, board(frame, fresh), runners(frame)];
}

export const PLAY = { decision, all_in: allIn, street: duel, showdown: duel, result: duel };
