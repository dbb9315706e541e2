// Checking a whole log. It is read twice, first for its secrets, and is not kept.

import { Chain } from "./chain.js";
import { demand, Dice, isHash } from "./dice.js";
import { eventIn, isInteger, isRecord, isText, linesIn, pieces, Unsound } from "./lines.js";
import { Orders } from "./orders.js";
import { checkCount } from "./receipts.js";
import { fromHex, hashOf, utf8 } from "./sha256.js";

const FORMAT = 1;
const RESEALS_AFTER = new Set(["init", "sortie end"]);
const QUESTIONS = {
  CommandUndone: "Undone commands",
  LuckUsed: "Calls on Luck",
  FacesDiscarded: "Re-rolls",
  FacesLapsed: "Undone rolls that were never used again",
  DiceRetyped: "Real dice that were typed again",
  OrdersWithdrawn: "Withdrawn orders",
  WitnessesWaived: "Orders rolled without their witnesses",
  RuleOverridden: "Rules that the GM set aside",
  CorrectionMade: "Corrections",
  SealAbandoned: "Abandoned seals",
};

function isCommand({ name, args, by, rules, undoable, dice, mods, declaration }) {
  return (
    isText(name) && isRecord(args) && isText(by) && by.trim() !== "" && isInteger(rules) &&
    typeof undoable === "boolean" && Array.isArray(dice) && Array.isArray(mods) &&
    (declaration === null || isInteger(declaration))
  );
}

class Audit {
  name = "";
  questions = new Map();
  orders = new Orders();
  #owed = "init";
  #revision = 1;

  constructor(secrets) {
    this.dice = new Dice(secrets);
  }

  take(events) {
    const [first] = events;
    demand(isCommand(first.data), first, "it is not a command.", "format");
    const { name, rules } = first.data;
    demand(rules >= this.#revision, first, "the revision of the rules goes back.", "chain");
    demand(name === (this.#owed ?? name), first, `“${this.#owed}” must come here.`, "chain");
    const isCorrected = events[1].type === "DisputeRuled" && events[1].data.ruling === "corrected";
    [this.#revision, this.#owed] = [rules, RESEALS_AFTER.has(name) ? "dice seal" : isCorrected ? "correct" : null];
    for (const event of events) {
      try {
        this.#read(event, first.data);
      } catch (error) {
        if (!(error instanceof TypeError)) throw error;
        throw new Unsound(event.seq, "format", `it lacks something that a ${event.type} has.`);
      }
    }
  }

  #read(event, given) {
    const { type, data } = event;
    if (type === "CampaignBegan") {
      demand(event.seq === 2, event, "the campaign has already begun.", "chain");
      demand(data.format === FORMAT, event, "the log is in a later format: get a newer checker.", "format");
      this.name = String(data.name);
    }
    for (const reader of [this.orders, this.dice]) {
      if (!(`on${type}` in reader)) continue;
      demand(event.v === 1, event, `it is version ${event.v} of ${type}: get a newer checker.`, "format");
      reader[`on${type}`](event);
    }
    this.orders.follow(event);
    const question = this.#questionAbout(event, given);
    if (question) (this.questions.get(question) ?? this.questions.set(question, []).get(question)).push(event.seq);
  }

  #questionAbout({ seq, type, data }, given) {
    if (type === "DiceRolled" && data.modifiers.some((each) => each.rule === "gm")) return "Rolls with a modifier of the GM's";
    if (type === "PhraseMixed" && !(this.orders.courses.at(-1)?.released >= seq - 1)) return "Phrases that no orders waited for";
    if (type === "DiceRevealed" && given.args.occasion !== "sortie-end") return "New secrets that no sortie's end called for";
    return Object.hasOwn(QUESTIONS, type) && QUESTIONS[type];
  }

  finish(last) {
    demand(!this.#owed, { seq: last + 1 }, `it is missing: the log is cut off before “${this.#owed}”.`, "chain");
  }
}

async function secretsIn(file, pause) {
  const secrets = new Map();
  const decoder = new TextDecoder();
  for await (const [piece, share] of pieces(file)) {
    // A type's name may be spelled with escapes, and is a reveal for all that.
    for (const line of decoder.decode(piece).split("\n")) {
      const event = /DiceRevealed|\\u/.test(line) && eventIn(utf8(line));
      if (event.type === "DiceRevealed" && isHash(event.data.secret)) {
        secrets.set(hashOf(fromHex(event.data.secret)), fromHex(event.data.secret));
      }
    }
    await pause(share / 10);
  }
  return secrets;
}

// `file` is a Blob. `pause` is awaited after each piece, with the share of the work that is done.
export async function checkLog(file, receipts = [], pause = () => {}) {
  checkCount(receipts);
  const audit = new Audit(await secretsIn(file, pause));
  const chain = new Chain(receipts, (events) => audit.take(events));
  try {
    for await (const [piece, share] of pieces(file)) {
      for (const line of linesIn(piece)) chain.add(line);
      await pause(0.1 + 0.9 * share);
    }
    chain.finish();
    audit.finish(chain.seq);
  } catch (error) {
    if (error instanceof Unsound) return { fault: error.fault, name: audit.name };
    throw error;
  }
  const findings = receipts.filter(({ phrase }) => phrase).map((each) => ({ ...each, ...audit.orders.findingFor(each) }));
  const broken = findings.filter(({ problem }) => problem).sort((one, other) => one.seq - other.seq);
  return {
    fault: broken.length ? { seq: broken[0].seq, check: "receipt", problem: broken[0].problem } : null,
    name: audit.name,
    head: { seq: chain.seq, hash: chain.hash },
    pinned: receipts.reduce((latest, { seq }) => Math.max(latest, seq), 0),
    seeded: audit.dice.seeded,
    rolls: { ...audit.dice.rolls, unforeseeable: audit.orders.unforeseeable },
    receipts: { held: findings.length, waiting: findings.filter(({ waiting }) => waiting).length, broken },
    phrases: audit.orders.courses.filter(({ phrase, called }) => phrase && !called).map(({ released, phrase }) => [released, phrase]),
    questions: [...audit.questions],
  };
}
