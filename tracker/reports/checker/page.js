// The checker's page: taking files, keeping the page alive while it works, and the verdict in words.

import { checkLog } from "./check.js";
import { Unreadable } from "./lines.js";
import { receiptsIn } from "./receipts.js";

const WORK_MS = 30;
const MOST_LISTED = 12;
const byId = (id) => document.getElementById(id);
const receiptFiles = new Map();
let logFile = null;
let latestRun = 0;

class Superseded extends Error {}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter(Boolean));
  return made;
}

const figure = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

function section(title, items) {
  const shown = items.filter(Boolean).map((item) => element("li", "", item));
  return shown.length > 0 && element("section", "panel", element("h2", "", title), element("ul", "", ...shown));
}

function headline(tone, title, ...sentences) {
  const lines = sentences.filter(Boolean).map((each) => element("p", "", each));
  return element("section", `panel verdict ${tone}`, element("h2", "", title), ...lines);
}

function failure({ fault, receipts }) {
  const ask = "Keep this file and your receipts, and show them to the GM and the other players.";
  if (fault.check !== "receipt") {
    return [headline("bad", "This log fails its check", `Event #${fault.seq} is the first that fails: ${fault.problem}`, ask)];
  }
  const { broken, held } = receipts;
  const each = broken.slice(0, MOST_LISTED).map(({ seq, problem }) => `Your receipt for #${seq}: ${problem}`);
  return [
    headline("bad", "This log does not honour your receipts", `The log is consistent, but fails ${figure(broken.length)} of your ${counted(held, "receipt")}.`, ask),
    section("What went wrong", [...each, "If you agreed to that, put // before the receipt's line and check again."]),
  ];
}

function standings({ rolls, seeded }) {
  const all = rolls.proved + rolls.seeded + rolls.unrevealed + rolls.abandoned + rolls.carried + rolls.table;
  const sealed = seeded ? 0 : rolls.proved + rolls.unrevealed + rolls.carried - rolls.unforeseeable;
  const rows = [
    ["unforeseeable", rolls.unforeseeable, "The orders were fixed first, and a player's phrase or a witness came after."],
    ["sealed", sealed, "Drawn from a secret that was fixed first. The GM could have looked ahead."],
    ["testimony", all - sealed - rolls.unforeseeable, "Real dice that were typed in, or dice that cannot be checked."],
  ];
  const bar = element("div", "bar");
  for (const [name, count] of rows) if (count) bar.appendChild(element("i", name)).style.flexGrow = count;
  const key = rows.map(([name, count, words]) => element("li", name, element("b", "", `${figure(count)} ${name}`), words));
  return element("section", "panel", element("h2", "", "The rolls"), bar.firstChild && bar, element("ul", "key", ...key));
}

function success(verdict) {
  const { name, head, pinned, rolls, receipts, phrases, questions, seeded } = verdict;
  const kept = receipts.held - receipts.waiting;
  const lastOf = (list) => list.slice(-MOST_LISTED);
  const numbers = (all) => (all.length > MOST_LISTED ? "… " : "") + lastOf(all).map((seq) => `#${seq}`).join(", ");
  return [
    pinned
      ? headline("good", "This log passes", `${name}: up to event #${pinned} it is the log that you were shown, and its dice add up.`)
      : headline("fair", "This log is consistent", `${name}: its lines and its dice add up.`, "Only a receipt or a checkpoint that you kept can show that it was never rewritten."),
    standings(verdict),
    section("Proved", [
      `All ${counted(head.seq, "event")} are chained by their hashes.`,
      kept > 0 && `${counted(kept, "receipt")}: the orders ran as declared, with what you gave.`,
      rolls.proved > 0 && `${counted(rolls.proved, "roll")} came from secrets that were committed to beforehand, with none skipped.`,
      "Each roll's total, target and margin add up.",
    ]),
    section("Not proved", [
      "That the modifiers and the consequences follow the rules. This page does not know them: tracker verify does.",
      seeded && "Any roll: the dice are seeded, so whoever knows the seed knew them.",
      rolls.unrevealed > 0 && `The faces of ${counted(rolls.unrevealed, "roll")}, until the GM reveals their secret.`,
      rolls.abandoned > 0 && `The faces of ${counted(rolls.abandoned, "roll")} whose secret was abandoned.`,
      rolls.unforeseeable > 0 && "That a phrase was really a player's, unless that player's receipt says so.",
      receipts.waiting > 0 && `${counted(receipts.waiting, "receipt")} for orders that have not run yet.`,
      pinned > 0 && pinned < head.seq && `That nothing after #${pinned} was rewritten or cut off.`,
    ]),
    section("Worth a question", questions.map(([title, all]) => `${title}: ${figure(all.length)} (${numbers(all)})`)),
    section(phrases.length > MOST_LISTED ? "The latest phrases" : "Phrases", lastOf(phrases).map(([seq, phrase]) => `#${seq} “${phrase}”`)),
    element("section", "panel", element("h2", "", "Keep this checkpoint for next time"), element("code", "", `${head.seq}:${head.hash}`)),
  ];
}

// A message comes back at once, where a timer would crawl in a tab that is out of sight.
function breathe() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(null);
  });
}

async function heldReceipts() {
  const lists = [];
  for (const [name, file] of [...receiptFiles, ["The box", new Blob([byId("typed").value])]]) {
    try {
      lists.push(await receiptsIn(file));
    } catch (error) {
      // The page has no other way to be rid of a wrong file.
      receiptFiles.delete(name);
      throw new Unreadable(`${name}: ${error.message}`);
    }
  }
  return lists.flat();
}

async function run() {
  const number = ++latestRun;
  const [result, progress] = [byId("result"), byId("progress")];
  let restedAt = performance.now();
  const pause = async (share) => {
    if (number !== latestRun) throw new Superseded();
    if (performance.now() - restedAt < WORK_MS) return;
    progress.value = Math.round(50 * share) / 50;
    await breathe();
    restedAt = performance.now();
  };
  let parts = [];
  result.replaceChildren();
  Object.assign(progress, { hidden: !logFile, value: 0 });
  try {
    const receipts = await heldReceipts();
    const verdict = logFile && (await checkLog(logFile, receipts, pause));
    if (verdict) parts = verdict.fault ? failure(verdict) : success(verdict);
  } catch (error) {
    const why = error instanceof Unreadable ? error.message : `The file could not be read: choose it again. (${error.message})`;
    parts = [headline("fair", "Nothing was checked", why)];
  }
  if (number !== latestRun) return;
  progress.hidden = true;
  byId("receipt-names").textContent = [...receiptFiles.keys()].join(", ");
  result.replaceChildren(...parts.filter(Boolean));
  if (document.activeElement !== byId("typed")) result.firstChild?.scrollIntoView({ block: "nearest" });
}

// A file is known by its beginning, or else by the button that chose it.
async function take(files, button) {
  for (const file of files) {
    const start = (await file.slice(0, 200).text()).trimStart();
    const isReceipts = /^(\/\/|#?\d+:)/.test(start) || (button === "receipts" && !start.startsWith("{"));
    if (isReceipts) receiptFiles.set(file.name, file);
    else logFile = file;
  }
  byId("log-name").textContent = logFile?.name ?? "";
  await run();
}

for (const input of document.querySelectorAll("input[type=file]")) {
  input.addEventListener("change", () => take([...input.files], input.id).finally(() => (input.value = "")));
}
byId("typed").addEventListener("input", run);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  take([...event.dataTransfer.files]);
});
