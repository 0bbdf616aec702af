// Asks for a line whenever the booth is free, and says it only if it is still fresh when it comes.
// Nothing queues here, so the booth cannot lag, and it only ever asks about a frame that is on screen.
import { play } from "./speakers.js";

const BREATH_MS = 450;
const STALE_MS = 8000;
const SOURCES_KEPT = 4;
const options = new URLSearchParams(location.search);

export class Booth {
  #settings = { off: true };
  #source = null;
  #frame = null;
  #steps = 0; // Shown so far.
  #after = new Map(); // By source, the step that its last line was about. A replay must not make the table repeat one.
  #asked = null;
  #askedAbout = null;
  #speaking = null;

  // `caption` is given each line as it starts, and null as it ends.
  constructor(caption, socket) {
    Object.assign(this, { caption, socket });
  }

  // A page that is `alone` is heard whatever the studio shows.
  obey(cue, alone) {
    const settings = { off: cue.booth_muted || options.has("no-booth"), voice: options.has("voice") && (cue.current || alone), announcement: cue.announcement };
    if (settings.off || (this.#settings.voice && !settings.voice)) this.hush();
    this.#settings = settings;
    this.#ask();
  }

  watch(source, frame = null) {
    if (source !== this.#source || frame?.began !== this.#frame?.began) this.#steps++;
    [this.#source, this.#frame] = [source, frame];
    this.#ask();
  }

  hear(spoken) {
    const asked = this.#asked;
    this.#asked = null;
    if (spoken && asked && this.#isFresh(asked, spoken.chosen)) this.#say(asked, spoken);
    else this.#ask();
  }

  hush() {
    if (this.#asked) this.#asked.at = 0;
    if (this.#speaking) play("");
    this.#finish();
  }

  #ask() {
    const { off, voice, announcement } = this.#settings;
    if (off || this.#asked || this.#speaking || !this.socket.isOpen()) return;
    // Kept across a reload, so that an announcement is read once.
    const announcing = announcement && announcement !== sessionStorage.getItem("announced");
    const [source, frame] = announcing ? [announcement, null] : [this.#source, this.#frame];
    const after = this.#after.get(source) ?? 0;
    const about = `${source} ${frame?.seq} ${after}`;
    if (!source || about === this.#askedAbout) return;
    if (announcing) sessionStorage.setItem("announced", announcement);
    this.#askedAbout = about;
    this.#asked = { source, frame, steps: this.#steps, at: Date.now() };
    this.socket.send(JSON.stringify({ source, seq: frame?.seq ?? 0, after, voice }));
  }

  #isFresh({ source, frame, steps, at }, { keeps, lasts }) {
    if (Date.now() - at > STALE_MS) return false;
    const sameCards = source === this.#source && frame?.hand === this.#frame?.hand && frame?.street === this.#frame?.street;
    return this.#steps - steps <= keeps && (lasts || sameCards);
  }

  #say({ source }, { chosen, seconds, wav }) {
    this.#after.delete(source);
    this.#after = new Map([...this.#after, [source, chosen.began]].slice(-SOURCES_KEPT));
    this.caption(chosen.line);
    if (wav) play(wav);
    this.#speaking = setTimeout(() => {
      this.#finish();
      this.#ask();
    }, 1000 * seconds + BREATH_MS);
  }

  #finish() {
    clearTimeout(this.#speaking);
    this.#speaking = null;
    this.caption(null);
  }
}
