// Keeps a press from going to an order that has only just come to stand where it lands.

// A press that begins this soon after a change was meant for what stood there before.
const REACTION_MS = 700;
const changedAt = new WeakMap();
let downAt = null;

const orders = () => [...document.querySelectorAll(":is(main, #receipt, [data-question]) button")].filter(({ form }) => form?.method === "post");
const isFresh = (button, at) => at - (changedAt.get(button) ?? -Infinity) < REACTION_MS;

// Where a button stands, what it says, the keys that press it and what it would send.
function sight(button) {
  const { x, y } = button.getBoundingClientRect();
  const fixed = [...button.form.querySelectorAll("[type=hidden]:not([name=expect])")].map(({ value }) => value);
  const sent = [button.formAction, button.form.getAttribute("action"), button.value, fixed];
  return JSON.stringify([Math.round(x), Math.round(y), button.textContent, button.ariaKeyShortcuts, button.dataset.next, sent]);
}

function dimTheFresh() {
  const fresh = orders().filter((button) => isFresh(button, performance.now()));
  for (const button of orders()) button.ariaDisabled = fresh.includes(button) ? "true" : null;
  if (fresh.length) setTimeout(dimTheFresh, REACTION_MS / 7);
}

// Makes a change to the page that the reader did not ask for.
export function underTheThumb(change) {
  const before = new Map(orders().map((button) => [button, sight(button)]));
  change();
  for (const button of orders()) {
    if (before.get(button) !== sight(button)) changedAt.set(button, performance.now());
  }
  dimTheFresh();
}

// To send a form from one of its own fields is meant, wherever its button has got to.
export function wasMeant({ target, submitter }) {
  const typed = downAt === null && target.id !== "press" && document.activeElement.matches("input, textarea");
  return typed || !isFresh(submitter, downAt ?? performance.now());
}

addEventListener("pointerdown", () => (downAt = performance.now()), { capture: true });
for (const type of ["keydown", "pointercancel"]) addEventListener(type, () => (downAt = null), { capture: true });
addEventListener("click", () => setTimeout(() => (downAt = null)), { capture: true });
