// Seals, and every roll's faces and arithmetic.

import { isInteger, isText, Unsound } from "./lines.js";
import { fromHex, hashOf, sealedFaces, utf8 } from "./sha256.js";

const LONGEST_KEY = 1_000;

export const isHash = (value) => isText(value) && /^[0-9a-f]{64}$/.test(value);
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

// A key for a Map or a Set. A browser may tell long keys apart only by comparing each with each.
export function keyOf(...parts) {
  const text = JSON.stringify(parts);
  return text.length > LONGEST_KEY ? hashOf(utf8(text)) : text;
}

export function demand(holds, event, problem, check = "dice") {
  if (!holds) throw new Unsound(event.seq, check, problem);
}

// The GURPS success roll. A target under 3 can succeed only as a defence.
function judge(total, target, isDefence) {
  if ((isDefence || target >= 3) && total <= 16 && total <= Math.max(target, 4)) {
    const critical = total <= 4 || (total <= 6 && target >= total + 10);
    return [Math.max(target - total, 0), critical ? "critical-success" : "success"];
  }
  const critical = total === 18 || (total === 17 && target <= 15) || total >= target + 10;
  return [Math.min(target - total, -1), critical ? "critical-failure" : "failure"];
}

function addsUp({ dice, sides, add, times, total, modifiers, base, target, margin, outcome }) {
  if (base == null || target == null) return [base, target, margin, outcome].every((each) => each == null);
  if (!isInteger(base) || target !== base + sum(modifiers.map((each) => each.value))) return false;
  if (same([dice, sides, add, times], [3, 6, 0, 1])) {
    return [false, true].some((isDefence) => same([margin, outcome], judge(total, target, isDefence)));
  }
  return margin === target - (total + add) * times && outcome === (margin >= 0 ? "success" : "failure");
}

function isRoll({ who, purpose, dice, sides, add, times, faces, total, source, modifiers }) {
  return (
    (who === "gm" || isInteger(who)) &&
    isText(purpose) &&
    [dice, sides, add, times, total].every(isInteger) &&
    dice >= 1 && dice <= 100 && sides >= 2 && sides <= 256 &&
    (faces === null || faces.every(isInteger)) &&
    ["sealed", "table", "carried"].includes(source) &&
    modifiers.every((each) => isInteger(each.value))
  );
}

function isPossible({ dice, sides, faces, total, source }) {
  if (faces === null) return source !== "sealed" && total >= dice && total <= dice * sides;
  return faces.length === dice && faces.every((face) => face >= 1 && face <= sides) && sum(faces) === total;
}

const likeness = ({ who, purpose, sides, faces }) => `${who}:${purpose}:${sides}:${faces}`;
const showing = ({ who, dice, sides, faces, total }) => `${who}:${dice}d${sides}:${faces}:${total}`;

export class Dice {
  rolls = { proved: 0, seeded: 0, unrevealed: 0, abandoned: 0, carried: 0, table: 0 };
  seeded = false;
  #secrets;
  #seal = null;
  #commitments = new Set();
  // The tool's rolls by their number, and those of them that an undo has left to be used again.
  #made = new Map();
  #kept = new Set();
  // What every roll showed, and the rolls that stand for a command that Luck has reopened.
  #shown = new Map();
  #standing = new Map();
  #rerun = null;
  #given = null;
  // How often the command was given each typed roll that it has not yet used.
  #typed = new Map();

  // `secrets` has every secret that the log reveals, by its commitment.
  constructor(secrets) {
    this.#secrets = secrets;
  }

  onCommandGiven({ data }) {
    [this.#given, this.#typed] = [data, new Map()];
    for (const { who, purpose, numbers } of data.dice) {
      const key = keyOf(who, purpose, numbers);
      this.#typed.set(key, (this.#typed.get(key) ?? 0) + 1);
    }
  }

  onCampaignBegan({ data }) {
    this.seeded = data.seeded;
  }

  onDiceSealed(event) {
    const { commitment } = event.data;
    demand(isHash(commitment), event, "its commitment is not a hash.", "format");
    demand(!this.#seal, event, "the seal before it was neither revealed nor abandoned.");
    demand(this.#given.args.commitment === commitment, event, "its command set no such seal.");
    demand(!this.#commitments.has(commitment), event, "it seals the dice with a secret that was used before.");
    this.#commitments.add(commitment);
    this.#seal = { seq: event.seq, commitment, phrase: "", drawn: new Map() };
  }

  onDiceRevealed(event) {
    const { secret } = event.data;
    const fits = isHash(secret) && hashOf(fromHex(secret)) === this.#seal?.commitment;
    const blamed = this.#given.args.secret === secret ? { seq: event.command } : event;
    demand(fits, blamed, "the secret is not the one that was committed to.");
    this.#close(event, this.seeded ? "seeded" : "proved");
  }

  onSealAbandoned(event) {
    this.#close(event, "abandoned");
  }

  #close(event, count) {
    demand(this.#given.name === "dice seal", event, "only a new seal can close the old one.");
    demand(event.data.seal === this.#seal?.seq, event, "it does not name the seal that is open.");
    this.rolls[count] += this.rolls.unrevealed;
    this.rolls.unrevealed = 0;
    this.#seal = null;
  }

  onPhraseMixed(event) {
    this.#seal.phrase = event.data.phrase;
  }

  onCommandUndone(event) {
    for (const kept of event.data.kept) {
      demand(this.#made.get(kept.roll) === likeness(kept), event, `it keeps faces that #${kept.roll} never showed.`);
      this.#kept.add(kept.roll);
    }
  }

  onCommandReopened(event) {
    demand(this.#given.name === "luck", event, "only Luck can reopen a command.");
    [this.#standing, this.#rerun] = [new Map(), event.seq + 1];
    for (const each of event.data.rolls) {
      const { purpose, shows } = this.#shown.get(each.roll) ?? {};
      const fits = shows === showing(each) && [each.purpose, "luck"].includes(purpose);
      demand(fits, event, `it lets dice stand that #${each.roll} never showed.`);
      this.#standing.set(each.roll, each);
    }
  }

  onFacesDiscarded({ data }) {
    for (const roll of data.rolls) this.#kept.delete(roll);
  }

  onFacesLapsed({ data }) {
    for (const { roll } of data.kept) this.#kept.delete(roll);
  }

  onDiceRolled(event) {
    const roll = event.data;
    demand(isRoll(roll), event, "it is not a roll.", "format");
    demand(isPossible(roll), event, "its dice cannot show that.");
    demand((roll.n != null) === (roll.source === "sealed"), event, "a sealed roll has an n, and no other has.");
    demand((roll.from != null) === (roll.source === "carried"), event, "a carried roll names an undone one, and no other does.");
    if (roll.source === "table") this.#checkTyped(event);
    else if (roll.source === "carried") this.#checkCarried(event);
    else this.#checkSealed(event);
    if (roll.source !== "table") this.#made.set(event.seq, likeness(roll));
    this.#shown.set(event.seq, { purpose: roll.purpose, shows: showing(roll) });
    demand(addsUp(roll), event, "its target, margin or outcome does not add up.");
  }

  #checkTyped(event) {
    const { who, purpose, faces, total } = event.data;
    const key = keyOf(who, purpose, faces ?? [total]);
    demand(this.#typed.get(key), event, "no such dice were typed in with its command.");
    this.#typed.set(key, this.#typed.get(key) - 1);
    this.rolls.table++;
  }

  #checkCarried(event) {
    const roll = event.data;
    const stands = this.#rerun && this.#given.declaration === this.#rerun && this.#standing.get(roll.from);
    if (stands) {
      demand(stands.purpose === roll.purpose && showing(stands) === showing(roll), event, "no roll that stands shows these dice.");
      this.#standing.delete(roll.from);
    } else {
      demand(this.#kept.delete(roll.from) && this.#made.get(roll.from) === likeness(roll), event, "no undone roll left these faces.");
    }
    this.rolls.carried++;
  }

  #checkSealed(event) {
    const roll = event.data;
    demand(this.#seal, event, "the dice are not sealed.");
    const { drawn, commitment, phrase } = this.#seal;
    const key = keyOf(roll.who, roll.purpose);
    const n = drawn.get(key) ?? 0;
    demand(roll.n === n, event, `its n is ${roll.n}, where ${n} is due, so a roll was skipped or repeated.`);
    drawn.set(key, n + 1);
    if (this.#secrets.has(commitment)) {
      const due = sealedFaces(this.#secrets.get(commitment), roll, phrase);
      demand(same(roll.faces, due), event, `it has the faces ${roll.faces.join("·")}, but the revealed secret gives ${due.join("·")}.`);
    }
    this.rolls.unrevealed++;
  }
}
