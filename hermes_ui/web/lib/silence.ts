// Noticing that the event stream has gone quiet for longer than the server lets it. One timer serves any number of events.

/** The server pings every 15 s. */
const IDLE_MS = 20_000;
/** While a reply is under way it pings every 200 ms, and it greets a new stream at once. */
const PROMPT_MS = 550;
/** A timer that is later than this was held up by the page's own work, and so may have been the stream. */
const LATE_MS = 100;
/** Hidden tabs wait longer, each by its own amount, so that one of them takes over from a holder that died. */
const HIDDEN_MS = IDLE_MS + 1000 + Math.random() * 1000;

export interface Silence {
  /** When it began, and when its first alarm was, by `performance.now()`. */
  since: number;
  noticed: number;
  alarms: number;
}

export class Watchdog {
  #silence: Silence = { since: 0, noticed: 0, alarms: 0 };
  #prompt = false;
  /** A link that keeps setting off alarms is slow, not dead: each one doubles the patience for a while. */
  #patience = PROMPT_MS;
  #patientUntil = 0;
  #timer: number | undefined;

  /** `alarm` is called again and again for as long as a silence lasts. */
  constructor(private readonly alarm: (silence: Silence) => void) {}

  /** Notes a sign of life. Gives the silence that it ends, if that had set off an alarm. */
  heard(): Silence | undefined {
    const ended = this.#silence.alarms ? { ...this.#silence } : undefined;
    this.#silence.since = performance.now();
    this.#silence.alarms = 0;
    return ended;
  }

  /** Starts to watch, or goes on. `prompt` says whether the next sign of life is due at once. */
  watch(prompt = this.#prompt): void {
    this.#prompt = prompt;
    this.#checkIn(this.#left());
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #allowed(): number {
    return performance.now() < this.#patientUntil ? this.#patience : PROMPT_MS;
  }

  #left(): number {
    const allowed = document.hidden ? HIDDEN_MS : this.#prompt ? this.#allowed() : IDLE_MS;
    return this.#silence.since + allowed - performance.now();
  }

  #checkIn(delay: number): void {
    const due = performance.now() + Math.max(delay, 0);
    this.stop();
    this.#timer = setTimeout(() => this.#check(due), delay);
  }

  #check(due: number): void {
    const [now, silence] = [performance.now(), this.#silence];
    if (!silence.alarms && this.#left() > 0) this.watch();
    else if (now - due > LATE_MS && !document.hidden) this.#checkIn(LATE_MS);
    else {
      if (!silence.alarms++) {
        silence.noticed = now;
        this.#patience = Math.min(2 * this.#allowed(), IDLE_MS);
        this.#patientUntil = now + 8 * this.#patience;
      }
      this.#checkIn(document.hidden ? 5000 : PROMPT_MS);
      this.alarm(silence);
    }
  }
}
