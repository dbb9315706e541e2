// Declared orders: that they ran as declared, which rolls nobody could foresee, and the receipts.

import { demand, keyOf, same } from "./dice.js";
import { isText, isWithin, LONGEST_PHRASE } from "./lines.js";
import { hasOneSpelling, normalised } from "./phrase.js";
import { hashOf, utf8 } from "./sha256.js";

const SPOILED = {
  withdrawn: "were withdrawn",
  resealed: "had their dice sealed anew while they waited",
  rephrased: "were given a second phrase",
  waived: "were rolled without waiting for every witness",
  undone: "were undone",
  corrected: "had their outcome corrected by a ruling",
  abandoned: "were rolled under a seal that was abandoned",
};
// After one of these, new orders are no second try at what was taken back before it.
const MOVES_ON = new Set(["RoundBegan", "DateReached", "SortieBegan", "SortieEnded"]);
const MOST_WITNESSES = 20;
const gist = ({ name, args, mods }) => JSON.stringify([name, args, mods]);

// The last of a list, which is in the order of its `field`, that has not gone past `seq`.
function lastUpTo(list, field, seq) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle][field] <= seq) low = middle + 1;
    else high = middle;
  }
  return list[low - 1];
}

export class Orders {
  // One course for each declaration that waited for a phrase.
  courses = [];
  #pending = null;
  #running = null;
  #given = null;
  // The gist of each command that an undo or Luck could take back, and the latest reopening.
  #ordered = new Map();
  #reopened = null;
  #byCommand = new Map();
  #spans = [];
  #underSeal = [];
  #phrases = new Set();
  #secondTry = false;
  #movedOnBy = new Set();
  #seeded = false;

  get unforeseeable() {
    return this.courses.reduce((total, course) => total + (course.spoiled ? 0 : course.rolls), 0);
  }

  onCampaignBegan({ data }) {
    this.#seeded = data.seeded;
  }

  onCommandGiven(event) {
    const given = (this.#given = event.data);
    const pending = this.#pending;
    this.#running = null;
    if (given.undoable) this.#ordered.set(event.seq, gist(given));
    if (given.declaration === null) {
      demand(!pending || !given.undoable, event, `the orders of #${pending?.declaration} were still waiting.`);
      return;
    }
    const parts = ({ name, args, mods, reroll }, dice) => [name, args, mods, reroll, dice];
    const declared = pending?.declaration === given.declaration && parts(pending.orders, [...pending.orders.dice, ...pending.typed]);
    demand(same(parts(given, given.dice), declared), event, "these are not the orders that were declared.");
    demand(!pending.orders.awaits_phrase || pending.released, event, "its orders were still waiting for a player's phrase.");
    [this.#pending, this.#running, pending.ran] = [null, pending, event.seq];
    const isRerun = this.#reopened?.seq === given.declaration - 1;
    this.#byCommand.set(event.seq, isRerun ? this.#byCommand.get(this.#reopened.data.command) : pending);
    this.#spans.push({ first: event.seq, end: event.seq + given.events });
    this.#underSeal.push(pending);
  }

  onOrdersDeclared(event) {
    const { orders } = event.data;
    const due = this.#reopened?.seq === event.seq - 1 ? this.#isRerun(orders) : same(orders, this.#given.args.orders);
    demand(!this.#pending && due, event, "its command could not declare these orders.");
    const fresh = orders.awaits_phrase && !this.#secondTry && !this.#seeded;
    this.#pending = { declaration: event.seq, orders, fresh, typed: [], late: new Set(), answers: new Map(), rolls: 0 };
    if (orders.awaits_phrase) this.courses.push(this.#pending);
  }

  onCommandReopened(event) {
    this.#reopened = event;
  }

  #isRerun(orders) {
    return !orders.awaits_phrase && this.#ordered.get(this.#reopened.data.command) === gist(orders);
  }

  #waiting(event) {
    demand(this.#pending?.declaration === event.data.declaration, event, "no such orders were waiting.");
    return this.#pending;
  }

  #spoil(course, why, event) {
    if (course) course.spoiled ??= { why, seq: event.seq };
  }

  onDiceGiven(event) {
    const { who, purpose, numbers } = event.data;
    const course = this.#waiting(event);
    course.typed.push({ who, purpose, numbers });
    course.late.add(keyOf(who, purpose));
  }

  onDiceRetyped(event) {
    const { who, purpose, numbers, answer } = event.data;
    const typed = this.#waiting(event).typed[answer - 1];
    demand(typed?.who === who && typed.purpose === purpose, event, "no such dice had been given.");
    typed.numbers = numbers;
  }

  onOrdersWithdrawn(event) {
    const course = this.#waiting(event);
    this.#spoil(course, "withdrawn", event);
    demand(this.#reopened?.seq !== course.declaration - 1, event, "orders that Luck reopened cannot be withdrawn.");
    course.released ??= event.seq;
    this.#secondTry ||= course.orders.awaits_phrase;
    this.#pending = null;
  }

  onWitnessesCalled(event) {
    const course = this.#waiting(event);
    demand(!course.called && !course.released, event, "it is too late to call witnesses.");
    demand(event.data.pledges.length <= MOST_WITNESSES, event, `it calls more than ${MOST_WITNESSES} witnesses.`, "format");
    Object.assign(course, { called: event.seq, pledges: event.data.pledges });
  }

  onWitnessAnswered(event) {
    const course = this.#waiting(event);
    const { witness, digits } = event.data;
    const hash = hashOf(utf8(digits));
    const pledged = course.pledges?.some((each) => each.witness === witness && each.hash === hash);
    demand(pledged && !course.released, event, "the witness had not pledged that answer.");
    course.answers.set(witness, digits);
  }

  onWitnessesWaived(event) {
    const course = this.#waiting(event);
    this.#spoil(course, "waived", event);
    course.released ??= event.seq;
  }

  onPhraseMixed(event) {
    const { phrase } = event.data;
    demand(isText(phrase) && isWithin(phrase, LONGEST_PHRASE), event, "its phrase is not text of at most 10,000 characters.", "format");
    const course = this.#pending;
    if (course?.called) {
      const answers = course.pledges.map(({ witness }) => course.answers.get(witness));
      const complete = answers.every(Boolean) || course.spoiled?.why === "waived";
      demand(complete && phrase === answers.filter(Boolean).join(" "), event, "it is not what the witnesses gave.");
    } else {
      demand(this.#given.name === "dice mix" && this.#given.args.phrase === phrase, event, "its command gave no such phrase.");
    }
    if (course?.released) {
      this.#spoil(course, "rephrased", event);
    } else if (course) {
      Object.assign(course, { phrase, released: event.seq });
      course.fresh &&= hasOneSpelling(phrase) && !this.#phrases.has(keyOf(phrase));
    }
    this.#phrases.add(keyOf(normalised(phrase)));
  }

  onDiceSealed(event) {
    this.#spoil(this.#pending, "resealed", event);
    this.#underSeal = [];
  }

  onSealAbandoned(event) {
    for (const course of this.#underSeal) this.#spoil(course, "abandoned", event);
  }

  onCommandUndone(event) {
    const { command, kept } = event.data;
    this.#spoil(this.#byCommand.get(command), "undone", event);
    this.#secondTry ||= kept.length > 0 || this.#movedOnBy.has(command);
  }

  onDisputeRuled(event) {
    if (event.data.ruling !== "corrected") return;
    const span = lastUpTo(this.#spans, "first", event.data.event);
    if (event.data.event < span?.end) this.#spoil(this.#byCommand.get(span.first), "corrected", event);
  }

  onDiceRolled({ data: { who, purpose, source } }) {
    const course = this.#running;
    if (!course?.fresh) return;
    if (source === "sealed") course.rolls++;
    // Whoever typed a die after the declaration had a say in every roll that follows it.
    if (source === "table" && course.late.has(keyOf(who, purpose))) course.fresh = false;
  }

  follow(event) {
    if (this.#secondTry && MOVES_ON.has(event.type)) {
      this.#secondTry = false;
      this.#movedOnBy.add(event.command);
    }
  }

  // What became of a receipt whose checkpoint fits: a `problem`, or whether it is still `waiting`.
  findingFor({ seq, phrase }) {
    const course = lastUpTo(this.courses, "declaration", seq);
    if (!course || course.released <= seq) {
      return { problem: "no orders were waiting for a phrase there, so yours protected nothing." };
    }
    const orders = `the orders of #${course.declaration}`;
    if (course.spoiled) {
      return { problem: `${orders} ${SPOILED[course.spoiled.why]} in #${course.spoiled.seq}, when the GM could know how they would go.` };
    }
    if (!course.released) return { waiting: true };
    const answered = course.called <= seq && [...course.answers.values()].includes(phrase);
    if (answered || course.phrase === phrase) return { waiting: !course.ran };
    return { problem: `${orders} were not rolled with what you gave: see #${course.released}.` };
  }
}
