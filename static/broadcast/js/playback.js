// Plays a table's updates at the pace their frames ask for. It holds one hand and a short queue, however long it runs.
import { minutes } from "./parts.js";

const MOST_WAITING = 24;
const MOST_HANDS_WAITING = 2;
const SHORT_CLOCK_S = 10; // A player with less than this is shown their turn at once.

export class Playback {
  update = null;
  heardAt = 0;
  waiting = [];
  steps = []; // The hand so far; the last is on show.
  before = null; // The last frame of the hand before.
  #holdUntil = 0;

  // `onStep` is told of each frame as its turn comes, and of the one that it follows.
  constructor(onStep) {
    this.onStep = onStep;
  }

  get frame() {
    return this.steps.at(-1);
  }

  get draft() {
    return this.waiting.length ? "" : this.update.draft;
  }

  get clock() {
    const left = this.update?.clock_s ?? null;
    return left === null || this.waiting.length ? "" : minutes(left - (Date.now() - this.heardAt) / 1000);
  }

  get status() {
    if (this.waiting.at(-1)?.hand > this.frame?.hand && this.update.room) return "catching up";
    return this.update.delayed && this.update.status === "live" ? "a hand behind" : this.update.status;
  }

  forget() {
    [this.waiting, this.steps, this.before, this.#holdUntil] = [[], [], null, 0];
  }

  receive(fresh) {
    if (fresh.game !== this.update?.game) this.forget();
    const newest = (this.waiting.at(-1) ?? this.frame)?.seq ?? 0;
    const news = fresh.frames.filter((frame) => frame.seq > newest);
    const queued = [...this.waiting, ...news];
    [this.update, this.heardAt] = [fresh, Date.now()];
    if (fresh.whole_hand && news.length && !(fresh.delayed && fresh.status !== "closed")) {
      [this.waiting, this.steps] = [[], fresh.frames.filter((frame) => frame.hand === news.at(-1).hand)];
    } else if (fresh.delayed || fresh.room) {
      // Such a table does not wait for its audience. Each hand is shown whole, and one too far back is left out.
      this.waiting = queued.filter(({ hand }) => hand === this.frame?.hand || hand > queued.at(-1).hand - MOST_HANDS_WAITING);
    } else {
      this.waiting = queued.slice(-MOST_WAITING);
    }
    this.advance();
  }

  advance() {
    while (this.waiting.length && Date.now() >= this.#holdUntil) {
      const [frame, last] = [this.waiting.shift(), this.frame];
      if (last?.hand !== frame.hand) [this.steps, this.before] = [[], last];
      else if (last.began === frame.began) this.steps.pop();
      this.steps.push(frame);
      this.#holdUntil = Date.now() + (last?.began === frame.began ? 0 : frame.hold_ms * this.update.pace) / this.#hurry();
      this.onStep(frame, last);
    }
  }

  // A viewer who has fallen behind catches up, rather than watching a recording marked live.
  #hurry() {
    const { update, waiting } = this;
    if (update.legal_actions?.length) return update.clock_s < SHORT_CLOCK_S ? Infinity : 1 + waiting.length / 4;
    return update.delayed || update.room ? 1 : 1 + Math.floor(waiting.length / 10);
  }
}
