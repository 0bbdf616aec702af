// Everything that a picture depends on, from an edit list and a time alone.
// Each part of `motion` comes to rest, and a picture whose motion has not changed can be held.
import { at, begun } from "../tape/edit.js";
import { DEAL_MS, faceUpAt, TURN_MS } from "./cards.js";
import { SLIDE_MS } from "./chips.js";
import { share } from "./plan.js";

const PLAY = ["wide", "decision", "street", "all_in", "showdown", "result"];
const STEADY = ["wide", "decision"]; // Their graphics are there from the cut.
const SPIN_EVERY_MS = 4500;
const BARE = { piles: [], sliding: [], deal: [], coins: [] };

export function moment(edit, felts, ms, { draft, calm }) {
  const { shot, beat, frame, before, line } = at(edit, ms);
  const felt = felts[begun(edit.beats, ms)] ?? BARE;
  const players = frame?.seats.map((seat) => seat.player) ?? [];
  const { kind } = shot;
  const playing = PLAY.includes(kind) && Boolean(frame);
  const seat = subject(shot, frame, playing);
  const [shotAge, age] = calm ? [Infinity, Infinity] : [ms - shot.start_ms, ms - beat?.start_ms];
  const acting = playing ? frame.to_act : null;
  const spin = acting === null || calm ? 0 : share(age % SPIN_EVERY_MS, 0, kind === "decision" ? 1400 : 600) % 1;
  const broke = felt.coins.map((coin) => coin === "out" || (coin === "felted" && !playing));
  const glows = felt.coins.map((coin, number) => (broke[number] || (playing && coin === "folded") ? 0 : 1));
  const motion = {
    age: playing && age < busy(felt) ? age : DEAL_MS,
    spin,
    entered: STEADY.includes(kind) ? 1 : share(shotAge, 0, 400),
    crane: kind === "set" && !draft ? share(shotAge, 0, 2600) : 1,
    fall: kind === "bust" ? share(shotAge, 300, 800) : 1,
    shower: kind === "champion" && !calm ? shotAge : 0,
  };
  const turning = playing && felt.turned > 0 && age < faceUpAt(felt.turned);
  return { kind, shot, frame, before, turning, line, streaming: beat?.streaming, felt, players, playing, seat, acting, broke, glows, motion, tournament: edit.tournament };
}

// The moment as the graphics may tell it. Until the board's new cards are face up, nothing says what they are.
export function unspoilt(now) {
  if (!now.turning) return now;
  const { frame, before, shot, felt } = now;
  const board = frame.board.slice(0, -felt.turned);
  const known = before?.commitment === frame.commitment && before.board.length === board.length ? before : null;
  const seats = frame.seats.map((seat, number) => ({ ...seat, chance: known?.seats[number].chance ?? null, holding: known?.seats[number].holding ?? "" }));
  return { ...now, line: undefined, shot: { ...shot, caption: "" }, frame: { ...frame, board, seats, chances_exact: known?.chances_exact } };
}

function subject(shot, frame, playing) {
  const seat = shot.seat ?? (playing && shot.kind === "wide" ? frame.subject : null);
  return frame?.seats[seat] ? seat : null;
}

function busy(felt) {
  if (felt.dealing || felt.turned) return DEAL_MS;
  return Math.max(felt.sliding.length && SLIDE_MS, String(felt.held) === String(felt.held_before) ? 0 : TURN_MS);
}
