// A player's page as a witness: it answers declared orders by itself, keeps a receipt of each, and
// raises an alarm that stays if the campaign no longer fits one.

import { campaign } from "./campaign.js";
import { normalised } from "./phrase.js";
import { hashOf, utf8 } from "./sha256.js";
import { Receipts } from "./receipts.js";

const LOOK_MS = 300;
// While the campaign stands still, the server only has to hear that the page is open.
const ATTEND_MS = 5000;
// Older receipts are in the same chain of hashes, and the check page goes through them all.
const WATCHED = 30;
const AT_ONCE = 500;
const { player, formKey, home } = document.body.dataset;
const DAY_MS = 24 * 3600 * 1000;
export const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const banner = made("p", { id: "alarm", role: "alert", hidden: true });
const reminder = made("p", { id: "reminder", role: "status", hidden: true });

export const receipts = new Receipts(campaign, player);

function read(response) {
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

export const ask = (route, fields = {}) => fetch(`${home}${route}?${new URLSearchParams(fields)}`).then(read);
const send = (route, fields) =>
  fetch(home + route, { method: "POST", body: new URLSearchParams({ ...fields, "form-key": formKey }) }).then(read);

function problemWith(receipt, { hash, given, problem }) {
  const orders = `the orders that you answered at #${receipt.seq}`;
  if (hash !== receipt.hash) return `The log no longer holds ${orders}. The campaign was put back or rewritten.`;
  if (problem) return `${problem[0].toUpperCase()}${problem.slice(1)}`;
  if (given && !given.includes(receipt.phrase)) return `The dice did not get what you gave for ${orders}.`;
  return null;
}

export async function compare(held) {
  const unsettled = held.filter(({ alarm }) => !alarm);
  for (let from = 0; from < unsettled.length; from += AT_ONCE) {
    const batch = unsettled.slice(from, from + AT_ONCE);
    const found = await ask("witness/receipts", { seqs: batch.map(({ seq }) => seq).join(" ") });
    const recorded = new Map(found.map((each) => [each.seq, each]));
    for (const receipt of batch) {
      const alarm = problemWith(receipt, recorded.get(receipt.seq));
      if (alarm) receipts.amend(receipt, { alarm });
    }
  }
  showAlarm();
}

export function showAlarm() {
  const [first, ...others] = receipts.alarms();
  banner.hidden = !first;
  const more = others.length ? ` ${others.length} more of your receipts fail too.` : "";
  const words = first ? `${first.alarm}${more} ` : "";
  if (banner.dataset.words === words) return;
  banner.dataset.words = words;
  const title = made("b", { textContent: "A receipt fails. " });
  banner.replaceChildren(...(first ? [title, words, linkToTheCheck()] : []));
}

const linkToTheCheck = () => made("a", { href: `${home}check`, textContent: "See your receipts" });

// What the log says that this player gave. Browsers clear their storage, Safari after a week away.
export const answers = ask("witness/answers");
let answered = [];

export function remind() {
  const lacking = receipts.lacking(answered).length;
  const unsaved = receipts.all().filter((each) => each.unsaved);
  const isDue = unsaved.some((each) => document.body.dataset.flying === "no" || Date.now() - each.unsaved > DAY_MS);
  let words = isDue ? `This browser may clear ${counted(unsaved.length, "receipt")} that you have not saved. ` : "";
  if (lacking) words = `This browser has no receipt for ${counted(lacking, "answer")} of yours. `;
  if (reminder.dataset.words === words) return;
  Object.assign(reminder, { hidden: !words }).dataset.words = words;
  const button = made("button", { type: "button", textContent: "Save them", onclick: () => save() });
  reminder.replaceChildren(words, lacking ? linkToTheCheck() : button);
}

export function save(upTo = Infinity) {
  const isAll = upTo === Infinity;
  const title = `Receipts of ${player} for ${document.body.dataset.campaign}${isAll ? "" : `, up to #${upTo}`}`;
  const href = URL.createObjectURL(new Blob([receipts.asText(title, upTo)], { type: "text/plain" }));
  made("a", { href, download: isAll ? "receipts.txt" : `receipts-to-${upTo}.txt` }).click();
  if (isAll) receipts.markSaved();
  remind();
}

async function answer({ declaration, checkpoint, pledge, commitment }) {
  const isPledged = (digits) => hashOf(utf8(digits)) === pledge;
  // An answer that got lost is sent again, but only for the very same checkpoint.
  let receipt = receipts.find(checkpoint);
  if (!receipt && isPledged(receipts.digits())) {
    receipt = { ...checkpoint, phrase: receipts.digits(), declaration, commitment };
    receipts.renewDigits();
    receipts.keep(receipt);
  }
  if (receipt && isPledged(receipt.phrase)) await send("witness/answer", { declaration, digits: receipt.phrase, pledge: nextPledge() });
}

const nextPledge = () => hashOf(utf8(receipts.digits()));
let comparedAt = null;
let attendedAt = [null, 0];

async function attend() {
  const { seq, summons } = await send("witness", { pledge: nextPledge() });
  if (summons) await answer(summons);
  return String(seq);
}

// A page that is not kept live does not learn by itself that orders wait.
function mustAttend({ witnessing, pulse, seq }) {
  const [at, time] = attendedAt;
  return witnessing === "on" && (!pulse || at !== seq || Date.now() - time > ATTEND_MS);
}

// The page itself says when the server does not answer, and the next turn tries again.
async function keepWatch() {
  const shown = { ...document.body.dataset };
  const attended = mustAttend(shown) && (await attend().catch(console.debug));
  if (attended) attendedAt = [shown.seq, Date.now()];
  const seq = attended || shown.seq;
  if (seq !== comparedAt) await compare(receipts.all().slice(-WATCHED)).then(() => (comparedAt = seq), console.debug);
  remind();
  setTimeout(keepWatch, shown.pulse ? LOOK_MS : 3 * LOOK_MS);
}

// The receipt for a typed phrase is kept before the phrase is sent.
addEventListener(
  "submit",
  ({ target }) => {
    const fixedAt = document.getElementById("fixed-at");
    const phrase = normalised(target.elements.phrase?.value ?? "");
    if (!fixedAt || !phrase) return;
    const [seq, hash] = fixedAt.textContent.split(":");
    receipts.keep({ seq: Number(seq), hash, phrase, declaration: Number(seq), commitment: fixedAt.dataset.commitment });
  },
  { capture: true },
);
addEventListener("storage", showAlarm);
document.querySelector(".masthead").after(banner, reminder);
answers.then((given) => (answered = given), console.debug);
showAlarm();
keepWatch();
