// Reading a file as lines of strict JSON, a piece at a time.

// Each read is a slow trip out of the page, and each piece is work that the page must wait for.
const READ_BYTES = 1 << 22;
const PIECE_BYTES = 1 << 16;
const LINE_BYTES = 8_000_000;
const NESTING = 32;
export const LONGEST_PHRASE = 10_000;
const LF = 10;
const CR = 13;
const OPENING_BRACE = 123;
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export class Unsound extends Error {
  constructor(seq, check, problem) {
    super(problem);
    this.fault = { seq, check, problem };
  }
}

export class Unreadable extends Error {}

// Yields pieces of whole lines as bytes, each with the share of the file that has been read.
export async function* pieces(file) {
  const read = async (from, to) => new Uint8Array(await file.slice(from, to).arrayBuffer());
  const start = toLatin(await read(0, 16));
  if (start.startsWith("SQLite format 3")) {
    throw new Unreadable("That is a campaign file. Ask the GM for its log: tracker export log.");
  }
  if (/^(\xff\xfe|\xfe\xff)/.test(start)) {
    throw new Unreadable("That file was saved as UTF-16: save it as UTF-8, or ask for it again.");
  }
  let at = start.startsWith("\xef\xbb\xbf") ? 3 : 0;
  for (let size = READ_BYTES; at < file.size; ) {
    const bytes = await read(at, at + size);
    const isLast = at + size >= file.size || size > LINE_BYTES + 2;
    const whole = at + size >= file.size ? bytes.length : bytes.lastIndexOf(LF) + 1;
    if (!whole && !isLast) {
      size *= 2;
      continue;
    }
    // A line that is too long comes in parts, and the first of them is refused.
    const taken = bytes.subarray(0, whole || bytes.length);
    for (let from = 0, to; from < taken.length; from = to) {
      to = taken.indexOf(LF, from + PIECE_BYTES) + 1 || taken.length;
      yield [taken.subarray(from, to), (at + to) / file.size];
    }
    at += taken.length;
    size = READ_BYTES;
  }
}

const toLatin = (bytes) => String.fromCharCode(...bytes);
// What the log's format counts as white space, which is not quite what \s matches.
export const SPACE = "[\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000]";
const BLANK = new RegExp(`^${SPACE}*$`);
const isBlank = (line) => line[0] !== OPENING_BRACE && BLANK.test(textOf(line) ?? "?");

export function linesIn(bytes) {
  const lines = [];
  for (let from = 0; from < bytes.length; ) {
    const found = bytes.indexOf(LF, from);
    const end = found < 0 ? bytes.length : found;
    const line = bytes.subarray(from, end > from && bytes[end - 1] === CR ? end - 1 : end);
    if (!isBlank(line)) lines.push(line);
    from = end + 1;
  }
  return lines;
}

export function textOf(bytes) {
  try {
    return decoder.decode(bytes);
  } catch {
    return null;
  }
}

export const isInteger = Number.isSafeInteger;
export const isText = (value) => typeof value === "string";
// A limit counts characters, of which some take two places in a string.
export const isWithin = (text, most) => text.length <= 2 * most && [...text].length <= most;
export const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

// The line as an event, or else a sentence that says why it is none.
export function eventIn(bytes) {
  if (bytes.length > LINE_BYTES) return "the line is longer than 8,000,000 bytes.";
  const text = textOf(bytes);
  if (text === null) return "the line is not UTF-8 text.";
  const written = survey(text);
  if (isText(written)) return written;
  let event;
  try {
    event = JSON.parse(text);
  } catch {
    return "the line is not JSON.";
  }
  const keys = countKeys(event, text.includes("\\u"));
  if (Number.isNaN(keys)) return "the line holds half of a character.";
  if (keys !== written) return "the line has the same key twice.";
  const fits =
    isRecord(event) &&
    Object.keys(event).length === 7 &&
    [event.seq, event.command, event.v].every(isInteger) &&
    [event.prev, event.at, event.type].every(isText) &&
    isRecord(event.data);
  return fits ? event : "the line is not an event.";
}

// How many keys are written. JSON.parse would let a repeated key or a float pass unseen.
function survey(text) {
  let keys = 0;
  for (let at = 0, depth = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === '"') {
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === "\\") at++;
    } else if (sign === ":") {
      keys++;
    } else if (sign === "{" || sign === "[") {
      if (++depth > NESTING) return `the line is nested more than ${NESTING} deep.`;
    } else if (sign === "}" || sign === "]") {
      depth--;
    } else if (sign === "." || sign === "e" || sign === "E") {
      if (text[at - 1] >= "0" && text[at - 1] <= "9") return "the line holds a float, and a log has only whole numbers.";
    }
  }
  return keys;
}

function countKeys(value, hasEscapes) {
  if (isText(value)) return hasEscapes && /\p{Cs}/u.test(value) ? NaN : 0;
  if (typeof value !== "object" || value === null) return 0;
  const inner = Object.values(value);
  let keys = Array.isArray(value) ? 0 : inner.length;
  for (const each of inner) keys += countKeys(each, hasEscapes);
  return keys;
}
