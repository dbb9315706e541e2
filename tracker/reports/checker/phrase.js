// A phrase's one spelling: see docs/log-format.md.

const UNSEEN =
  /[\p{Cf}\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8\u{e0000}-\u{e0fff}]/gu;
const BLANKS = /[\x00-\x20\x7f-\x9f\u1680\u2028\u2029\u2800]+/;
const LATIN = "[a-z\u00df-\u024f\u1e00-\u1eff]";
const OTHER = "[\u0370-\u058f\u13a0-\u13ff\u1d00-\u1dbf\u2c80-\u2cff\ua4d0-\ua4ff\uab70-\uabbf]";
const ANOTHER_ALPHABET = new RegExp(OTHER);
const MIXED_ALPHABETS = new RegExp(`${LATIN}${OTHER}|${OTHER}${LATIN}`);

function translation(alike) {
  const pairs = Object.entries(alike).flatMap(([plain, all]) => [...all].map((each) => [each, plain]));
  const table = new Map(pairs);
  return (text) => Array.from(text, (each) => table.get(each) ?? each).join("");
}

const plainSigns = translation({
  "-": "\u02d7\u2010\u2012\u2013\u2014\u2015\u2043\u2212",
  "'": "\u02b9\u02bb\u02bc\u2018\u2019\u201a\u201b\u2032",
  '"': "\u02ba\u201c\u201d\u201e\u201f",
});
const plainLetters = translation({
  a: "\u0251\u03b1\u0430", c: "\u0441\u1d04", d: "\u0501", e: "\u0435", g: "\u0261\u0581",
  h: "\u04bb\u0570", i: "\u0269\u03b9\u0456", j: "\u03f3\u0458", l: "\u01c0\u04cf", n: "\u0578",
  o: "\u03bf\u043e\u0585\u1d0f", p: "\u03c1\u0440", q: "\u051b", s: "\u0455\ua731",
  u: "\u03c5\u057d\u1d1c", v: "\u03bd\u0475\u1d20", w: "\u051d\u1d21", x: "\u0445",
  y: "\u0443\u04af", z: "\u1d22",
});

// JavaScript has no case folding. This gives the same, and Unicode folds Cherokee to capitals.
function caseFolded(letter) {
  const capital = letter.toLowerCase().toUpperCase();
  return /[\u13a0-\u13f5]/.test(capital) ? capital : capital.toLowerCase();
}

function simplified(phrase) {
  const folded = Array.from(phrase.normalize("NFKC"), caseFolded).join("").normalize("NFKC");
  const words = plainSigns(folded.replace(UNSEEN, "")).split(BLANKS).filter(Boolean);
  return words.map((word) => (ANOTHER_ALPHABET.test(plainLetters(word)) ? word : plainLetters(word))).join(" ");
}

export function normalised(phrase) {
  for (let simpler; (simpler = simplified(phrase)) !== phrase; ) phrase = simpler;
  return phrase;
}

export const hasOneSpelling = (phrase) =>
  phrase !== "" && phrase === normalised(phrase) && !MIXED_ALPHABETS.test(phrase);
