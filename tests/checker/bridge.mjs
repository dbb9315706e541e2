// Answers one line of JSON with another, by calling the checker's own modules.

import { createInterface } from "node:readline";

const module = (name) => import(new URL(`../../tracker/reports/checker/${name}.js`, import.meta.url));
const [{ checkLog }, { parseReceipts }, phrase, sha] = await Promise.all(["check", "receipts", "phrase", "sha256"].map(module));

const calls = {
  sha256: (bytes) => sha.hashOf(sha.fromHex(bytes)),
  hmac: (key, message) => sha.toHex(sha.hmac(sha.fromHex(key), sha.fromHex(message))),
  faces: (secret, roll, mixed) => sha.sealedFaces(sha.fromHex(secret), roll, mixed),
  spellings: (texts) => texts.map((text) => [phrase.normalised(text), phrase.hasOneSpelling(text)]),
  receipts: parseReceipts,
  check: (log, receipts) => checkLog(new Blob([Buffer.from(log, "base64")]), parseReceipts(receipts)),
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...args] = JSON.parse(line);
  try {
    console.log(JSON.stringify({ value: await calls[name](...args) }));
  } catch (error) {
    console.log(JSON.stringify({ error: error.message }));
  }
}
