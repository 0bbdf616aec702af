// The words and figures over the picture. stage.css lays them out for each shot.
import { drawDecision } from "../js/decision.js";
import { capital, chips, clone, dress, fill, flag, odds, resize } from "../js/parts.js";
import { drawCards } from "../js/table.js";
import { COIN } from "./coins.js";
import { easeOut, place } from "./plan.js";

const TAGGED = ["wide", "showdown"];

export function drawGraphics(root, now, room, see) {
  const { kind, shot, frame, line, playing, motion } = now;
  root.dataset.shot = kind;
  root.style.setProperty("--glow", room);
  root.style.setProperty("--entered", easeOut(motion.entered));
  flag(root, { playing, numbered: now.tournament });
  fill(root, { ".kicker": shot.kicker, ".banner": shot.heading, ".byline": shot.caption });
  root.style.setProperty("--longest-word", Math.max(1, ...shot.heading.split(" ").map((word) => word.length)));
  flag(root, { long: shot.heading.length > 24 });
  drawRows(root.querySelector(".rows"), shot.rows);
  drawTags(root.querySelector(".tags"), now, see);
  // A close-up has the thought in its panel.
  drawLine(root.querySelector(".spoken"), kind === "decision" && line?.seat === now.seat ? null : line);
  if (!playing) return;
  drawBug(root.querySelector(".bug"), now);
  drawContenders(root.querySelector(".contenders"), now);
  drawDecision(root, frame, now.streaming);
  flag(root.querySelector(".decision"), { wordy: frame.thought?.text.length > 190 });
}

function drawBug(bug, { frame, shot, tournament }) {
  const { small_blind, big_blind, ante } = frame.stakes;
  const [small, big, forced] = [small_blind, big_blind, ante].map((amount) => amount.toLocaleString("en"));
  const sidePots = frame.pot && frame.pots.length > 1 ? frame.pots.map((size, pot) => size && `${pot ? "Side" : "Main"} ${chips(size, frame)}`) : [];
  fill(bug, {
    ".where b": shot.strand || tournament || "Agent Poker League",
    ".where span": [shot.wall, frame.hand && `Hand ${frame.hand}`, `Blinds ${small}/${big}`, ante && `Ante ${forced}`].filter(Boolean).join(" · "),
    ".stake b": frame.pot ? chips(frame.pot, frame) : "",
    ".stake small": sidePots.filter(Boolean).join(" · "),
  });
  drawCards(bug.querySelector(".community"), frame.board);
}

function drawContenders(list, { kind, frame, felt, seat: subject, tournament }) {
  const all = frame.seats.map((seat, number) => ({ ...seat, number })).filter(({ status }) => status !== "out");
  const seats = all.filter(({ status, number }) => kind === "wide" || status !== "folded" || number === subject);
  const best = Math.max(...seats.map(({ chance }) => chance ?? 0));
  flag(list, { few: seats.length < 5, spacious: seats.length < 4 && frame.board.length && kind !== "decision", many: seats.length > 6 });
  resize(list, seats.length, () => clone("contender")).forEach((item, index) => {
    const { player, number, cards, chance, stack, status, last, wager, won, holding, position } = seats[index];
    const name = tournament && seats.length < 7 ? `${number + 1} · ${player.name}` : player.name;
    const tabled = felt.held[number] === "tabled";
    const did = won ? `Wins ${chips(won, frame)}` : [tabled ? "" : last || position, wager && status !== "folded" && chips(wager, frame)].filter(Boolean).join(" ");
    dress(item, player);
    item.style.setProperty("--letters", name.length);
    item.dataset.did = won ? "won" : last;
    flag(item, { folded: status === "folded", acting: frame.to_act === number, leads: chance === best });
    fill(item, {
      ".who": name,
      ".holds": status === "all_in" && !stack && frame.pot ? "All in" : chips(stack, frame),
      ".did": did,
      ".made": seats.length < 4 && kind !== "decision" ? capital(holding) : "",
      ".odds": chance === null || frame.step === "award" ? "" : odds(chance, frame),
    });
    drawCards(item.querySelector(".pocket"), cards ?? ["", ""]);
  });
}

function drawTags(holder, { kind, players, glows, broke, tournament }, see) {
  resize(holder, TAGGED.includes(kind) ? players.length : 0, () => clone("tag")).forEach((tag, number) => {
    const { at, coin, size } = place(number, players.length);
    // From overhead the coins are out of the picture, so a name goes under its cards.
    const [anchor, below] = kind === "wide" ? [coin, COIN] : [at(-0.2 * size, 0, 0.48), 0.19];
    const { x, y, scale } = see(anchor);
    dress(tag, players[number]);
    tag.style.setProperty("--letters", players[number].name.length);
    tag.hidden = broke[number] || (kind === "showdown" && !glows[number]);
    flag(tag, { folded: !glows[number] });
    tag.style.left = `${(100 * x).toFixed(2)}cqw`;
    tag.style.top = `${(100 * (y + below * size * scale)).toFixed(2)}cqw`;
    fill(tag, { i: tournament ? String(number + 1) : "", span: players[number].name });
  });
}

function drawRows(list, rows) {
  flag(list, { many: rows.length > 6, barred: rows.some(({ share }) => share) });
  resize(list, rows.length, () => clone("row")).forEach((item, index) => {
    const { label, value, note, player, share, out } = rows[index];
    item.querySelector(".emblem").hidden = !player;
    if (player) dress(item, player);
    else item.style.removeProperty("--mind");
    item.style.setProperty("--share", `${100 * share}%`);
    flag(item, { out });
    fill(item, { ".who": label, ".figure": value, ".aside": note });
  });
}

function drawLine(caption, line) {
  caption.hidden = !line;
  if (!line) return;
  caption.style.setProperty("--mind", line.colour);
  fill(caption, { b: line.speaker, span: line.text, small: line.basis });
}
