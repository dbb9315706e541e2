// The receipts that this browser keeps for one player of one campaign, and its next random digits.
// A receipt is { seq, hash, phrase, commitment }, and gains an `alarm` once it has failed.

import { toHex } from "./sha256.js";

const MOST_KEPT = 10_000;
const DIGIT_BYTES = 16;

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
    if (!receipts.some(isSame)) this.#store([...receipts, receipt]);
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

  asText(title, upTo = Infinity) {
    const line = ({ seq, hash, phrase, accepted }) => `${accepted ? "// accepted: " : ""}${seq}:${hash} ${phrase}`;
    return [`// ${title}`, ...this.all().filter(({ seq }) => seq <= upTo).map(line), ""].join("\n");
  }
}
