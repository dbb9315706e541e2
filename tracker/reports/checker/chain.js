// The hash chain, the checkpoints on it, and its division into whole commands.

import { eventIn, isInteger, isText, textOf, Unsound } from "./lines.js";
import { hashOf, utf8 } from "./sha256.js";

const NO_HASH = "0".repeat(64);

export class Chain {
  seq = 0;
  hash = NO_HASH;
  #pins;
  #pinned = 0;
  #last = null;
  #misfit = null;
  #command = [];
  #take;

  // `take` is given each command's events, once the line after them has vouched for their hashes.
  constructor(checkpoints, take) {
    this.#pins = [...checkpoints].sort((one, other) => other.seq - one.seq);
    this.#take = take;
  }

  add(bytes) {
    const event = eventIn(bytes);
    if (this.#misfit) this.#blame(event);
    const seq = this.seq + 1;
    if (!isText(event) && event.seq === seq && event.prev !== this.hash) {
      this.#misfit = { event, bytes };
      return;
    }
    this.#release();
    if (isText(event)) throw new Unsound(seq, "format", event);
    if (event.seq !== seq) {
      throw new Unsound(seq, "chain", `#${event.seq} is in its place, so a line was dropped, inserted or moved.`);
    }
    [this.seq, this.hash, this.#last] = [seq, hashOf(bytes), event];
  }

  finish() {
    if (this.#misfit) this.#blame("");
    this.#release();
    if (!this.seq) throw new Unsound(1, "format", "the log is empty.");
    if (this.#pins.length) {
      const problem = `it is missing: the log ends at #${this.seq}, but you hold a checkpoint for #${this.#pins.at(-1).seq}.`;
      throw new Unsound(this.seq + 1, "checkpoint", problem);
    }
    if (this.#command.length) {
      throw new Unsound(this.seq + 1, "chain", `it is missing: the log is cut off inside command #${this.#command[0].seq}.`);
    }
  }

  // Either the line before the misfit was changed, or the misfit's `prev`. The next line tells which.
  #blame(next) {
    const { event, bytes } = this.#misfit;
    const mended = hashOf(utf8(textOf(bytes).replace(event.prev, this.hash)));
    if (event.seq === 1 || !/^[0-9a-f]{64}$/.test(event.prev) || next.prev === mended || next.seq === event.seq) {
      this.#release();
      throw new Unsound(event.seq, "chain", "it does not hold the hash of the line before it.");
    }
    throw new Unsound(this.seq, "chain", `its hash is not the one that #${event.seq} holds for it, so it was changed.`);
  }

  #release() {
    const event = this.#last;
    if (!event) return;
    this.#last = null;
    while (this.#pins.at(-1)?.seq === event.seq) {
      if (!this.hash.startsWith(this.#pins.pop().hash)) {
        const problem =
          "its hash is not your checkpoint's, so the log was rewritten somewhere from" +
          ` #${this.#pinned + 1} to #${event.seq}, or the checkpoint is another log's.`;
        throw new Unsound(event.seq, "checkpoint", problem);
      }
      this.#pinned = event.seq;
    }
    this.#group(event);
  }

  #group(event) {
    const first = this.#command[0] ?? event;
    const fail = (check, problem) => {
      throw new Unsound(event.seq, check, problem);
    };
    if (event.type === "CommandGiven") {
      if (!isInteger(event.data.events)) fail("format", "it is not a command.");
      if (first !== event) throw new Unsound(first.seq, "chain", "its command has fewer events than it says.");
      if (event.data.events < 2) fail("format", "a command has two events or more.");
      if (!isTime(event.at)) fail("format", "its time is not a time in UTC.");
    } else if (first === event) {
      fail("chain", "it belongs to no command: the one before is complete.");
    }
    if (event.command !== first.seq) fail("format", `it is in command #${first.seq}, not #${event.command}.`);
    if (event.at !== first.at) fail("format", `its time is not that of its command, #${first.seq}.`);
    if (this.#command.push(event) === first.data.events) this.#take(this.#command.splice(0));
  }
}

function isTime(text) {
  const time = new Date(text);
  return /^\d{4}-/.test(text) && !Number.isNaN(+time) && time.toISOString().replace(".000", "") === text;
}
