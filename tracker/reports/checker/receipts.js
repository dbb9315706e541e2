// Receipts as text: see docs/log-format.md.

import { isWithin, LONGEST_PHRASE, SPACE, textOf, Unreadable } from "./lines.js";
import { normalised } from "./phrase.js";

const MOST_RECEIPTS = 100_000;
const LARGEST_RECEIPTS = 20_000_000;
// Finding the one spelling of other text can take thousands of times as long.
const MOST_BEYOND_ASCII = 200_000;
const IS_SPACE = new RegExp(SPACE);
const RECEIPT = new RegExp(`^#?([1-9][0-9]{0,14}):([0-9a-f]{32,64})(?:${SPACE}+(.*))?$`, "is");
const TOO_LARGE = "That is over 20 MB, which no list of receipts is.";

function trimmed(line) {
  let [from, to] = [0, line.length];
  while (from < to && IS_SPACE.test(line[from])) from++;
  while (from < to && IS_SPACE.test(line[to - 1])) to--;
  return line.slice(from, to);
}

export function checkCount(receipts) {
  if (receipts.length > MOST_RECEIPTS) throw new Unreadable("At most 100,000 receipts can be checked at once.");
}

// Each line is SEQ:HASH and, unless it is only a checkpoint, what the player gave.
export function parseReceipts(text) {
  if (text.length > LARGEST_RECEIPTS) throw new Unreadable(TOO_LARGE);
  const receipts = [];
  let beyondAscii = 0;
  for (const [index, whole] of text.replace(/^\ufeff/, "").split(/\r\n?|\n/).entries()) {
    const line = trimmed(whole);
    if (!line || line.startsWith("//")) continue;
    const [, seq, hash, phrase = ""] = RECEIPT.exec(line) ?? [];
    if (!seq || !isWithin(phrase, LONGEST_PHRASE)) {
      throw new Unreadable(
        `Line ${(index + 1).toLocaleString("en")} is not a receipt. One begins with a checkpoint: a number, a colon,` +
          " and 32 to 64 digits and letters. Any phrase after it has at most 10,000 characters.",
      );
    }
    receipts.push({ seq: Number(seq), hash: hash.toLowerCase(), phrase: normalised(phrase) });
    checkCount(receipts);
    if (/[^\x00-\x7f]/.test(whole) && (beyondAscii += [...whole].length) > MOST_BEYOND_ASCII) {
      throw new Unreadable("Receipts that are not plain ASCII may have 200,000 characters together: check fewer at once.");
    }
  }
  return receipts;
}

// `file` is a Blob.
export async function receiptsIn(file) {
  if (file.size > LARGEST_RECEIPTS) throw new Unreadable(TOO_LARGE);
  const text = textOf(await file.arrayBuffer());
  if (text === null) throw new Unreadable("That is not UTF-8 text: save it as UTF-8.");
  return parseReceipts(text);
}
