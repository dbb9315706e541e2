// The part of a player's check that their own browser makes: its receipts, and their own rolls.

import { fromHex, hashOf, sealedFaces } from "./sha256.js";
import { answers, ask, compare, counted, made, receipts, remind, save, showAlarm } from "./witness.js";

const MOST_LISTED = 20;
const byId = (id) => document.getElementById(id);
const given = await answers.catch(() => null);

function say(id, words, isBad) {
  Object.assign(byId(id), { textContent: words, className: isBad ? "fails" : "passes" });
}

function failedItem(receipt) {
  const item = made("li", { textContent: `${receipt.alarm} ` });
  const accept = () => {
    if (!confirm("Accept this, and silence its alarm? The receipt stays in your file, marked as accepted.")) return;
    receipts.amend(receipt, { accepted: true });
    showAlarm();
    showReceipts();
  };
  item.append(made("button", { type: "button", textContent: "We agreed to this", onclick: accept }));
  return item;
}

function showReceipts() {
  const [all, failed] = [receipts.all(), receipts.alarms()];
  const accepted = all.filter((each) => each.accepted).length;
  const aside = accepted ? ` You have accepted ${counted(accepted, "other")} that failed.` : "";
  if (failed.length) say("own-receipts", `The campaign fails ${failed.length} of your ${counted(all.length, "receipt")}.`, true);
  else if (receipts.lacking(given).length) say("own-receipts", `Some of your receipts are gone, so this check is not whole. This browser holds ${counted(all.length, "receipt")}.`, true);
  else if (all.length) say("own-receipts", `The campaign fits your ${counted(all.length - accepted, "receipt")}.${aside}`);
  else byId("own-receipts").textContent = "This browser holds no receipts. It keeps one each time it witnesses orders, or you give a phrase.";
  byId("failed").replaceChildren(...failed.slice(0, MOST_LISTED).map(failedItem));
  for (const button of document.querySelectorAll("[data-save]")) button.hidden = !all.length;
}

function fits({ roll, declaration, phrase, commitment, secret }, held) {
  const drawn = hashOf(fromHex(secret)) === commitment && `${sealedFaces(fromHex(secret), roll, phrase)}` === `${roll.faces}`;
  const receipt = held.get(declaration);
  return drawn && (!receipt || (receipt.commitment === commitment && ` ${phrase} `.includes(` ${receipt.phrase} `)));
}

async function showRolls() {
  const held = new Map(receipts.all().filter(({ alarm }) => !alarm).map((each) => [each.declaration, each]));
  const rolls = await ask("witness/rolls");
  const wrong = rolls.filter((each) => !fits(each, held));
  for (const { declaration, seq } of wrong) {
    if (held.has(declaration)) receipts.amend(held.get(declaration), { alarm: `Your roll #${seq} did not come from the secret and what you gave.` });
  }
  if (wrong.length) say("own-rolls", `Your roll #${wrong[0].seq} does not come from the secret that was committed to.`, true);
  else if (rolls.length) say("own-rolls", `Your ${counted(rolls.length, "sealed roll")} in the latest finished sorties came out the same when drawn again from their secrets.`);
  else byId("own-rolls").textContent = "Your sealed rolls can be drawn again here once their sortie is over.";
}

function showLacking() {
  const lacking = receipts.lacking(given).length;
  const why = "If it has cleared them, or another device of yours gave them, load the file that you saved. Otherwise someone has witnessed in your name.";
  say("strangers", lacking ? `This browser has no receipt for ${counted(lacking, "answer")} that the log says you gave. ${why}` : "", true);
  byId("forgo").hidden = !lacking;
}

async function check() {
  try {
    if (!given) throw new Error("the server does not answer");
    await compare(receipts.all());
    await showRolls();
    showLacking();
    showAlarm();
    showReceipts();
    remind();
  } catch (error) {
    say("own-receipts", `This browser could not make its check: ${error.message}`, true);
  }
}

for (const button of document.querySelectorAll("[data-save]")) button.onclick = () => save(Number(button.dataset.save) || Infinity);
byId("forgo").onclick = () => {
  if (!confirm("Without those receipts you cannot show that their orders were left alone. Go on?")) return;
  receipts.forgo(given);
  check();
};
byId("load").onchange = async ({ target }) => {
  if (!target.files.length) return;
  if (receipts.load(await target.files[0].text())) await check();
  else say("own-receipts", "That file holds no receipts: choose one that this page saved.", true);
};
await check();
