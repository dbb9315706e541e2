// Brings a part of the page up to date in place, so that focus, typing and scrolling survive.

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // An input that was left as it came, or put back so, takes the newer value.
  const held = old.type === "checkbox" ? "checked" : "value";
  const untouched = old.matches("input, select, textarea") && old[held] === given(old);
  // Whether a fold is open is the reader's choice.
  const ours = (name) => !(old.tagName === "DETAILS" && name === "open");
  for (const name of old.getAttributeNames().filter(ours)) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (ours(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
  if (untouched && old[held] !== given(old)) old[held] = given(old);
}

function given(input) {
  if (input.type === "checkbox") return input.defaultChecked;
  if (!input.options) return input.defaultValue;
  return ([...input.options].find((option) => option.defaultSelected) ?? input.options[0])?.value;
}

function morphChildren(old, fresh) {
  const spare = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((node) => {
    const index = spare.findIndex((each) => identity(each) === identity(node));
    return [index < 0 ? null : spare.splice(index, 1)[0], node];
  });
  spare.forEach((node) => node.remove());
  // Text is put in afresh, because moving an element around it would cost that element the focus.
  for (const node of [...old.childNodes]) {
    if (node.nodeType !== Node.ELEMENT_NODE && old.children.length) node.remove();
  }
  let next = old.firstChild;
  for (const [kept, node] of pairs) {
    if (kept) morph(kept, node);
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? node, next);
  }
}

// What was typed for one thing must never be kept for another.
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const value = node.type === "checkbox" || node.tagName === "OPTION" ? node.value : "";
  const marks = ["id", "name", "action"].map((name) => node.getAttribute(name));
  return [node.tagName, ...marks, value].join("|");
}
