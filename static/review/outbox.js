// Decisions on their way to the server. Each is in localStorage until the server has acknowledged it,
// so a reload, a lost connection or an expired login loses none. The server stores a token only once.

import { csrfToken } from "../js/app.js";

const LONGEST_WAIT = 8000;
const TIMEOUT = 30000;
const BATCH = 20;

export function newToken() {
  // crypto.randomUUID is missing on a server reached over plain HTTP.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Outbox {
  #sending = false;
  #again = false;
  #failures = 0;
  #timer = 0;
  #last = 0;

  // `extra()` adds to each request, `onReply` takes each answer, `onState` hears how saving goes.
  constructor({ url, owner, extra, onReply, onState }) {
    Object.assign(this, { url, owner, extra, onReply, onState });
    this.prefix = `termreview:outbox:${owner}:${url}:`;
    addEventListener("online", () => this.send());
    addEventListener("focus", () => this.send());
    // Leaving the page must not strand what waits behind a request that is under way.
    addEventListener("pagehide", () => this.#keys().length && this.#exchange(true).catch(() => {}));
  }

  // One key for each entry, so that two tabs never overwrite each other's.
  #keys() {
    return Object.keys(localStorage).filter((key) => key.startsWith(this.prefix)).sort();
  }

  pending() {
    return this.#keys().map((key) => JSON.parse(localStorage.getItem(key)));
  }

  add(entry) {
    this.#last = Math.max(Date.now(), this.#last + 1);
    localStorage.setItem(`${this.prefix}${this.#last}:${entry.token}`, JSON.stringify(entry));
  }

  async send() {
    this.#again = true;
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#timer);
    let state = "saved";
    while (this.#again && state === "saved") {
      this.#again = false;
      if (!this.#failures && this.#keys().length) this.onState("saving", this.#keys().length);
      state = await this.#exchange().catch(() => "offline");
    }
    this.#sending = false;
    this.#failures = state === "saved" ? 0 : this.#failures + 1;
    if (this.#failures) {
      this.#timer = setTimeout(() => this.send(), Math.min(LONGEST_WAIT, 250 * 2 ** this.#failures));
    }
    this.onState(state, this.#keys().length);
  }

  async #exchange(keepalive = false) {
    const keys = this.#keys().slice(0, BATCH);
    const entries = this.pending().slice(0, BATCH);
    const response = await fetch(this.url, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: JSON.stringify({ owner: this.owner, entries, ...this.extra() }),
      redirect: "manual",
      keepalive,
      signal: AbortSignal.timeout(TIMEOUT),
    });
    if (response.type === "opaqueredirect" || [401, 403, 404].includes(response.status)) return "signed-out";
    if (!response.ok) return "offline";
    const reply = await response.json();
    keys.forEach((key) => localStorage.removeItem(key));
    if (keys.length === BATCH) this.#again = true;
    this.onReply(reply);
    return "saved";
  }
}
