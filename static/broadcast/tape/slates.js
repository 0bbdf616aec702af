// The flat look's full-screen cards.
import { percent } from "../js/parts.js";
import { cards, emblem, fitted, icon, make, styled } from "./pieces.js";

const words = ({ kicker, heading, caption }) =>
  make("header.titles", kicker && make("p.kicker", kicker), fitted("h1", heading), caption && make("p.under", caption));

function title(shot, frame) {
  const duel = shot.rows.filter((row) => row.cards.length);
  const hands = duel.map((row) => styled(make("li", cards(".pocket", row.cards), make("h2", row.label)), { mind: row.player.colour }));
  const players = shot.player ? [shot.player] : (frame?.seats.filter((seat) => seat.stack).map((seat) => seat.player) ?? []);
  return [icon("suit-s"), words(shot), duel.length ? make("ol.matchup", ...hands) : make(".company", ...players.map(emblem))];
}

function set(shot) {
  const seats = shot.rows.map(({ player, label, note, value }) =>
    styled(make("li", emblem(player), make(".told", make("h2", label), make("p", note)), make("b", value)), { mind: player.colour }),
  );
  return [words(shot), styled(make("ol.line-up", ...seats), { rows: seats.length })];
}

function standings(shot) {
  const rows = shot.rows.map(({ player, label, note, value, share, out }, index) => {
    const item = make("li", make("i", !out && String(index + 1)), player && emblem(player), make("h2", label), make("small", note), make("b", value));
    item.toggleAttribute("data-out", out);
    return styled(item, { mind: player?.colour ?? "var(--accent)", share: percent(share) });
  });
  return [words(shot), styled(make("ol.ladder", ...rows), { rows: rows.length })];
}

function facts({ rows }) {
  const tiles = rows.map(({ label, value, note }) => make("li", make("h3", label), make("b", value), make("p", note)));
  return tiles.length && make("ol.facts", ...tiles);
}

const portrait = (shot) => [make(".portrait", shot.player && emblem(shot.player), words(shot)), facts(shot)];

export const SLATES = {
  title,
  set,
  standings,
  level_up: (shot) => [make(".chips", icon("chip"), icon("chip"), icon("chip")), words(shot)],
  bust: portrait,
  locker: portrait,
  champion: (shot) => [icon("trophy"), ...portrait(shot)],
  outro: (shot) => [icon("suit-s"), words(shot)],
};
