// Draws the panel beside the table, and the list of the hand's steps.
import { capital, chips, clone, dress, fill, flag, isMistake, odds, percent, resize, sentence, spelled, told } from "./parts.js";

// Only a live table has a `draft`: the thought that is still streaming in.
export function drawDecision(root, frame, draft) {
  const panel = root.querySelector(".decision");
  const seat = frame.seats[frame.subject];
  panel.querySelector(".emblem").hidden = !seat;
  if (seat) dress(panel, seat.player);
  else panel.style.removeProperty("--mind");
  fill(panel, { ".headline": sentence(frame), ".price": detail(frame, seat) });
  drawThought(panel.querySelector(".thought"), frame, seat, draft);
  drawVerdict(panel.querySelector(".verdict"), frame);
  drawRace(panel.querySelector(".race"), frame);

  const alarmed = frame.seats.filter((other) => other.alarm);
  resize(panel.querySelector(".alarms"), alarmed.length, () => document.createElement("li")).forEach((item, index) => {
    item.textContent = `${alarmed[index].player.name} keeps failing: ${alarmed[index].alarm}.`;
  });
}

function detail(frame, seat) {
  if (frame.step === "deal") return `Deck committed: ${frame.commitment.slice(0, 16)}…`;
  if (frame.step === "board") return spelled(frame.board);
  const price = frame.to_call ? `${chips(frame.to_call, frame)} to call, needs ${percent(frame.pot_odds)}` : "";
  return [capital(seat?.holding ?? ""), price].filter(Boolean).join(" · ");
}

const spoken = (seat) => !["chart", "engine", "book"].includes(seat.player.mind);

function drawThought(box, frame, seat, draft) {
  const { thought } = frame;
  const waiting = !thought && frame.to_act !== null && draft !== undefined && seat.player.mind !== "chart";
  box.hidden = !thought && !waiting && !frame.verdict;
  box.style.visibility = thought || waiting ? "visible" : "hidden";
  box.querySelector(".stamp").hidden = thought?.how !== "fallback";
  flag(box.querySelector("blockquote"), { streaming: waiting });
  fill(box, {
    ".source span": !seat ? "" : spoken(seat) ? seat.player.label : `${seat.player.label}, no model`,
    blockquote: waiting ? draft : (thought?.text ?? ""),
    ".note": capital([thought?.how === "salvaged" && "read from a broken reply", thought?.note].filter(Boolean).join("; ")),
  });
}

function drawVerdict(box, frame) {
  const { verdict, grade } = frame;
  box.hidden = !verdict;
  if (!verdict) return;
  box.querySelector(".basis").dataset.basis = verdict.basis;
  box.querySelector(".grade").dataset.name = grade?.name ?? "";
  fill(box, { ".basis": verdict.basis, ".grade": graded(frame), ".receipt": receipt(frame) || briefing(frame), ".method": method(verdict) });
  resize(box.querySelector(".lines"), verdict.lines.length, () => clone("line")).forEach((item, index) => {
    const line = verdict.lines[index];
    const raising = `${frame.opened ? "Raise to" : "Bet"} ${chips(line.to, frame)}`;
    item.dataset.verb = line.verb;
    item.style.setProperty("--share", percent(line.frequency));
    flag(item, { played: grade?.line === index });
    fill(item, {
      ".label": line.to ? raising : capital(line.verb),
      ".frequency": percent(line.frequency),
      ".ev": chips(line.ev, frame, "exceptZero"),
    });
  });
}

// Between decisions the panel shows who is ahead.
function drawRace(box, frame) {
  const runners = frame.seats.filter((seat) => seat.chance !== null).sort((a, b) => b.chance - a.chance).slice(0, 6);
  box.hidden = Boolean(frame.verdict) || runners.length < 2 || frame.step === "closed";
  resize(box.querySelector("ol"), runners.length, () => clone("runner")).forEach((item, index) => {
    const { player, chance, holding, cards } = runners[index];
    dress(item, player);
    item.style.setProperty("--share", percent(chance));
    fill(item, { ".runner": player.name, ".holding": capital(holding) || spelled(cards), ".share": odds(chance, frame) });
  });
}

function graded({ grade, verdict }) {
  if (!grade || (grade.name === "no solution" && !verdict.final)) return "";
  if (grade.name === "no solution") return "No solution covers this decision.";
  const margin = grade.error_bb >= 0.005 ? `\u00a0±\u00a0${grade.error_bb.toFixed(2)}` : "";
  const loss = `${grade.loss_bb.toFixed(2)}${margin}\u00a0bb lost`;
  return `${verdict.final ? "Final grade" : "At first sight"}: ${grade.name}${grade.name === "best" ? "" : `, ${loss}`}.`;
}

function method({ iterations, exploitability, equity, notes }) {
  if (equity !== null) {
    const deals = iterations.toLocaleString("en");
    return `An estimate: ${percent(equity)} equity over ${deals} deals, later betting left out. Frequencies are the public chart's.`;
  }
  const solve = exploitability === null ? [] : [`${iterations} iterations, exploitable for ${exploitability}% of the pot`];
  return `${capital([...solve, ...notes].join("; "))}.`;
}

// The receipt names the action, so it waits for it.
function receipt({ receipt, grade }) {
  if (!receipt || !grade) return "";
  return receipt.layer === "book" ? "Receipt: the Book's own line." : `Receipt: moved by the ${receipt.layer} layer. ${receipt.reason}`;
}

// So does the grade against a model's own book.
function briefing({ briefed, grade }) {
  if (!briefed || !grade) return "";
  const { persona, notes, own_line, own_share, overruled } = briefed;
  const standing = overruled ? `Overrules its own book, which prefers to ${own_line} and` : "Inside its own book, which";
  const book = own_line ? `${standing} does this ${percent(own_share)} of the time. ` : "";
  return `${book}Persona version ${persona}${notes ? `, ${notes} note${notes > 1 ? "s" : ""} recalled` : ""}.`;
}

export function drawSteps(root, frames, current, onPick) {
  const list = root.querySelector(".steps");
  const shown = frames.map((frame, index) => ({ frame, index })).filter(({ frame }) => frame.step !== "turn");
  const make = () => {
    const item = document.createElement("li");
    item.append(document.createElement(onPick ? "button" : "span"));
    return item;
  };
  resize(list, shown.length, make).forEach((item, place) => {
    const { frame, index } = shown[place];
    const isCurrent = index <= current && !(shown[place + 1]?.index <= current);
    item.firstChild.textContent = told(frame);
    item.firstChild.onclick = () => onPick?.(index);
    item.dataset.step = frame.step;
    item.firstChild.dataset.grade = isMistake(frame) ? frame.grade.name : "";
    item.style.setProperty("--mind", frame.seats[frame.subject]?.player.colour ?? "transparent");
    item.ariaCurrent = isCurrent ? "step" : null;
    flag(item, { ahead: index > current });
    if (isCurrent) list.scrollTop = item.offsetTop - list.clientHeight / 2;
  });
}
