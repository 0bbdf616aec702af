// Draws chat's poll: counts only, since that is all the server has.
import { clone, fill, flag, minutes, percent, resize } from "../parts.js";

export function drawPoll(box, poll, now) {
  box.hidden = !poll;
  if (!poll) return;
  const left = Date.parse(poll.closes_at) / 1000 - now;
  const total = poll.counts.reduce((sum, count) => sum + count, 0);
  const advice = left <= 0 ? "" : poll.connected ? "Type a number in chat" : "Connecting to chat";
  const votes = `${total.toLocaleString("en")} vote${total === 1 ? "" : "s"}`;
  fill(box, { h2: poll.question, ".closes": left > 0 ? minutes(left) : "Result", p: [votes, advice].filter(Boolean).join(" · ") });
  resize(box.querySelector("ol"), poll.options.length, () => clone("option")).forEach((item, index) => {
    const count = poll.counts[index];
    item.style.setProperty("--share", percent(count / (total || 1)));
    flag(item, { leads: count && count === Math.max(...poll.counts) });
    fill(item, { kbd: String(index + 1), ".who": poll.options[index], b: total ? percent(count / total) : "" });
  });
}
