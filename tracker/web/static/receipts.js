// The receipts that this browser keeps for one player of one campaign, and its next random digits.
// A receipt is { seq, hash, phrase, commitment }, and gains an `alarm` once it has failed.
// Until it is saved in a file, `unsaved` is the time at which it was made.

import { toHex } from "./sha256.js";

const MOST_KEPT = 10_000;
const DIGIT_BYTES = 16;
const ACCEPTED = "// accepted: ";
const SAVED_LINE = /^\ufeff?(\/\/ accepted: )?((\d{1,15}):([0-9a-f]{64}) (.*\S))/gm;

export class Receipts {
  #key;

  constructor(campaign, player) {
    this.#key = `tracker:${campaign}:${player}`;
  }

  // Each read goes to the storage, which all of this player's tabs share.
  all() {
    return JSON.parse(localStorage.getItem(`${this.#key}:receipts`) ?? "[]");
  }

  alarms() {
    return this.all().filter(({ alarm, accepted }) => alarm && !accepted);
  }

  #store(receipts) {
    // Past the limit the oldest go, but never one that has raised an alarm.
    const extra = receipts.length - MOST_KEPT;
    const kept = receipts.filter(({ alarm }, index) => alarm || index >= extra);
    localStorage.setItem(`${this.#key}:receipts`, JSON.stringify(kept));
  }

  find({ seq, hash }) {
    return this.all().find((each) => each.seq === seq && each.hash === hash);
  }

  keep(receipt) {
    const isSame = ({ seq, hash, phrase }) => seq === receipt.seq && hash === receipt.hash && phrase === receipt.phrase;
    const receipts = this.all();
    if (!receipts.some(isSame)) this.#store([...receipts, { ...receipt, unsaved: Date.now() }]);
  }

  amend({ seq, hash, phrase }, changes) {
    const isSame = (each) => each.seq === seq && each.hash === hash && each.phrase === phrase;
    this.#store(this.all().map((each) => (isSame(each) ? { ...each, ...changes } : each)));
  }

  // They are pledged by their hash, and shown for one checkpoint only.
  digits() {
    return localStorage.getItem(`${this.#key}:digits`) ?? this.renewDigits();
  }

  renewDigits() {
    const digits = toHex(crypto.getRandomValues(new Uint8Array(DIGIT_BYTES)));
    localStorage.setItem(`${this.#key}:digits`, digits);
    return digits;
  }

  // One that has failed is always there: a log that was cut back ends before it.
  asText(title, upTo) {
    const line = ({ seq, hash, phrase, accepted }) => `${accepted ? ACCEPTED : ""}${seq}:${hash} ${phrase}`;
    return [`// ${title}`, ...this.all().filter(({ seq, alarm }) => alarm || seq <= upTo).map(line), ""].join("\n");
  }

  markSaved() {
    this.#store(this.all().map(({ unsaved, ...receipt }) => receipt));
  }

  // Takes back what `asText` wrote, and returns how many receipts the text holds.
  load(text) {
    const held = new Map(this.all().map((each) => [`${each.seq}:${each.hash} ${each.phrase}`, each]));
    const found = [...text.matchAll(SAVED_LINE)];
    for (const [, accepted, line, seq, hash, phrase] of found) {
      const agreed = accepted ? { alarm: "You accepted that it failed.", accepted: true } : {};
      if (!held.has(line)) held.set(line, { seq: Number(seq), hash, phrase, ...agreed });
    }
    this.#store([...held.values()].sort((one, other) => one.seq - other.seq));
    return found.length;
  }

  // Those of the player's `answers` in the log that have no receipt here, and are not given up.
  lacking(answers) {
    const forgone = JSON.parse(localStorage.getItem(`${this.#key}:forgone`) ?? "[]");
    const known = new Set([...this.all().map(({ phrase }) => phrase), ...forgone]);
    return answers.filter((phrase) => !known.has(phrase));
  }

  forgo(answers) {
    const held = new Set(this.all().map(({ phrase }) => phrase));
    localStorage.setItem(`${this.#key}:forgone`, JSON.stringify(answers.filter((phrase) => !held.has(phrase))));
  }
}
