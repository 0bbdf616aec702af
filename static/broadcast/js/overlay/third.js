// Draws the lower third: who the moment is about, the price, which way the verdict leans, and the grade.
import { capital, chips, dress, fill, flag, mindLabel, odds, ordinal, percent, spelled } from "../parts.js";

export function drawThird(third, frame, before) {
  const { seat, title, detail, banner = "", tone = "" } = story(frame, before);
  third.querySelector(".emblem").hidden = !seat;
  if (seat) dress(third, seat.player);
  else third.style.removeProperty("--mind");
  third.dataset.tone = tone;
  const [mark, words] = stamp(frame);
  third.querySelector(".mark").dataset.name = mark;
  fill(third, { ".super h2": title ?? seat.player.name, ".super p": detail ?? about(seat, frame), ".banner": banner, ".mark": words });
  drawOdds(third.querySelector(".odds"), frame, banner);
  drawLean(third.querySelector(".lean"), frame, banner);
}

function story(frame, before) {
  const seat = frame.seats[frame.subject];
  const fallen = frame.seats.filter((other) => other.place);
  const { small_blind, big_blind } = frame.stakes;
  if (frame.step === "closed") return seat ? { seat, detail: mindLabel(seat.player), banner: "Winner", tone: "gold" } : { title: frame.says, detail: "" };
  if (fallen.length > 1) return { title: fallen.map((one) => one.player.name).join(" · "), detail: "", banner: "Knocked out", tone: "alarm" };
  if (fallen.length) return { seat: fallen[0], detail: mindLabel(fallen[0].player), banner: `Out in ${ordinal(fallen[0].place)}`, tone: "alarm" };
  if (frame.step === "award") return { seat, banner: `Wins ${chips(seat.won, frame)}`, tone: "gold" };
  if (frame.step === "action" && seat.status === "all_in") return { seat, banner: "All in", tone: "alarm" };
  if (frame.step === "showdown") return { seat, banner: spelled(seat.cards) };
  if (seat) return { seat };
  if (frame.step === "board") return { title: frame.says, detail: `${chips(frame.pot, frame)} in the pot`, banner: spelled(frame.board) };
  if (frame.step === "seated") return { title: "Welcome", detail: frame.says };
  const dealt = { title: `Hand ${frame.hand}`, detail: `${frame.seats.filter((one) => one.status !== "out").length} players dealt in` };
  const blinds = `Blinds up · ${small_blind.toLocaleString("en")} / ${big_blind.toLocaleString("en")}`;
  return before && before.stakes.big_blind < big_blind ? { ...dealt, banner: blinds, tone: "gold" } : dealt;
}

function about(seat, frame) {
  const blinds = Math.round(seat.stack / frame.stakes.big_blind);
  return [seat.position, seat.stack && `${blinds} bb`, mindLabel(seat.player)].filter(Boolean).join(" · ");
}

// A default is nobody's decision, and a grade against assumed ranges is only a guess, so neither is stamped as one.
function stamp({ thought, grade, verdict }) {
  if (thought?.how === "fallback") return ["instinct", "On instinct"];
  return grade && grade.name !== "no solution" && verdict.basis !== "ranges assumed" ? [grade.name, grade.name] : ["", ""];
}

function drawOdds(gauge, frame, banner) {
  gauge.hidden = frame.pot_odds === null || Boolean(banner);
  if (gauge.hidden) return;
  const { chance } = frame.seats[frame.subject];
  gauge.style.setProperty("--needs", percent(frame.pot_odds));
  gauge.style.setProperty("--has", percent(chance ?? 0));
  flag(gauge, { short: chance < frame.pot_odds });
  fill(gauge, { ".needs": `Needs ${percent(frame.pot_odds)}`, ".has": chance === null ? "" : `Has ${odds(chance, frame)}` });
}

function drawLean(gauge, { verdict, opened }, banner) {
  gauge.hidden = !verdict || Boolean(banner);
  if (gauge.hidden) return;
  const shares = { fold: 0, call: 0, raise: 0 };
  for (const { verb, frequency } of verdict.lines) shares[verb === "check" ? "call" : verb] += frequency;
  for (const part of gauge.querySelectorAll("i")) part.style.flexGrow = shares[part.dataset.verb];
  const [most] = Object.keys(shares).sort((a, b) => shares[b] - shares[a]);
  const words = { fold: "fold", call: verdict.lines.some(({ verb }) => verb === "check") ? "check" : "call", raise: opened ? "raise" : "bet" };
  const who = { solved: "Solver", book: "Book" }[verdict.basis] ?? "Estimate";
  fill(gauge, { ".who": `${who} leans`, ".way": `${capital(words[most])} ${percent(shares[most])}` });
}
