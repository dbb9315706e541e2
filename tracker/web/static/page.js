// The pages work without this. It keeps them live, and adds dialogs and keys.

import { morph } from "./morph.js";
import { underTheThumb, wasMeant } from "./thumb.js";

// The server is asked for news less often once nothing has happened for a while.
const PULSE_MS = { playing: 600, idle: 1200 };
const IDLE_AFTER_MS = 8000;
const dialog = document.createElement("dialog");
const toast = Object.assign(document.createElement("div"), { id: "toast", role: "alert" });
let sending = false;
let latestLoad = 0;
let shownAt = performance.now();
// Where the open dialog came from, if it can be asked for again.
let sheetUrl = null;

async function load(url, options) {
  const response = await fetch(url, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (response.ok) return { page, url: response.url };
  const sentence = page.getElementById("refusal")?.textContent;
  const remedies = page.querySelector("[data-remedies]");
  throw Object.assign(new Error(sentence ?? response.statusText), { refused: true, remedies });
}

function complain(error) {
  toast.textContent = error.refused
    ? error.message
    : "The server does not answer. Is “tracker serve” still running?";
  if (error.remedies) toast.append(error.remedies);
  toast.dataset.offline = !error.refused;
  (dialog.open ? dialog : document.body).append(toast);
}

function show(page, { receipt }) {
  shownAt = performance.now();
  document.title = page.title;
  delete document.body.dataset.pulse;
  Object.assign(document.body.dataset, page.body.dataset);
  const drafts = [...document.querySelectorAll("main form[data-draft]")].filter((form) => isLeftBehind(form, page));
  drafts.forEach((form) => form.remove());
  for (const part of [".masthead", "#notices", "main", ...(receipt ? ["#receipt"] : [])]) {
    morph(document.querySelector(part), page.querySelector(part));
  }
  for (const form of drafts) {
    form.elements.expect.value = page.body.dataset.seq;
    document.querySelector("main .sky").append(form);
  }
  const slider = document.getElementById("at");
  if (slider && !slider.matches(":active")) slider.value = slider.getAttribute("value");
}

// What is written and not yet filed stays on the board when play moves on.
function isLeftBehind(form, page) {
  const { value, defaultValue } = form.elements.text;
  return value.trim() && value !== defaultValue && !page.getElementById(form.id);
}

// The page moves on by itself, unless the reader has asked for another `url`.
async function refresh(url) {
  const number = ++latestLoad;
  const [{ page }] = await Promise.all([load(url ?? location.href), refreshSheet()]);
  if (number !== latestLoad) return;
  const asked = document.querySelector("main input[data-next]");
  if (url) show(page, { receipt: false });
  else underTheThumb(() => show(page, { receipt: false }));
  // A preview that waits for other people's dice is asked for again, as they may have come.
  const awaiting = dialog.open && dialog.querySelector("[data-awaiting]");
  if (awaiting && !awaiting.querySelector("[inputmode]")?.value) send(awaiting.closest("form"), awaiting.querySelector("button"));
  const newQuestion = document.querySelector("main input[data-next]") !== asked;
  const busy = dialog.open || document.activeElement.matches("input, select, textarea");
  if (!busy && (newQuestion || document.activeElement === document.body)) focusNext();
}

// An open form keeps what was typed in it, and takes all else from the campaign as it now stands.
// One that cannot be brought up to date still names its old position, and so will be refused.
async function refreshSheet() {
  const sheet = dialog.open && sheetUrl && dialog.querySelector("form[method=post][data-sheet]");
  const answer = sheet && (await load(sheetUrl).catch(console.debug));
  const fresh = answer && answer.page.querySelector("[data-sheet]");
  if (!fresh || !sheet.isConnected || fresh.querySelector("h1").textContent !== dialog.ariaLabel) return;
  fresh.querySelector(".preview")?.replaceWith(sheet.querySelector(".preview").cloneNode(true));
  Object.assign(fresh.dataset, sheet.dataset);
  morph(sheet, fresh);
}

async function keepLive() {
  const { pulse, seq } = document.body.dataset;
  try {
    if (pulse && !sending) {
      const { page } = await load(pulse);
      if (toast.dataset.offline === "true") toast.remove();
      if (page.body.textContent !== seq && !sending) await refresh();
    }
  } catch (error) {
    complain(error);
  }
  setTimeout(keepLive, PULSE_MS[performance.now() - shownAt > IDLE_AFTER_MS ? "idle" : "playing"]);
}

function focusNext() {
  const next = document.querySelector("main [data-next]");
  next?.focus({ preventScroll: next.tagName !== "INPUT" });
}

async function send(form, button) {
  const body = new FormData(form, button);
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  sending = true;
  latestLoad++;
  document.body.ariaBusy = "true";
  try {
    const { page, url } = await load(action, { method: "POST", body });
    toast.remove();
    // A preview is answered in place, and the form is kept for the real thing.
    if (page.getElementById("preview")) {
      // It may have rolled dice, which moves the log on.
      if (form.elements.expect) form.elements.expect.value = page.body.dataset.seq;
      return morph(form.querySelector(".preview"), page.querySelector(".preview"));
    }
    if (page.querySelector("[data-question]")) return underTheThumb(() => showSheet(page, null));
    if (new URL(url).pathname !== location.pathname) return arrive(page, url);
    dialog.close();
    form.reset();
    if ("tookTheTray" in form.dataset) document.getElementById("press")?.reset();
    document.getElementById("more")?.removeAttribute("open");
    history.replaceState(null, "", url);
    show(page, { receipt: true });
    document.getElementById("feed")?.scrollTo(0, 0);
    focusNext();
  } catch (error) {
    form.querySelector(".preview")?.replaceChildren();
    complain(error);
  } finally {
    sending = false;
    document.body.ariaBusy = null;
  }
}

function arrive(page, url) {
  dialog.close();
  history.pushState(null, "", url);
  document.querySelector("main").replaceChildren();
  show(page, { receipt: true });
  hideToken();
  scrollTo(0, 0);
  focusNext();
}

async function openDialog(url) {
  showSheet((await load(url)).page, url);
}

function showSheet(page, url) {
  sheetUrl = url;
  const close = Object.assign(document.createElement("button"), { textContent: "×" });
  Object.assign(close, { className: "close", ariaLabel: "Close", onclick: () => dialog.close() });
  const sheet = page.querySelector("[data-sheet]");
  dialog.ariaLabel = sheet.querySelector("h1").textContent;
  toast.remove();
  dialog.replaceChildren(sheet, close);
  takeTheTray(sheet);
  if (!dialog.open) dialog.showModal();
  const inputs = sheet.querySelectorAll("input:not([type=hidden]), select, textarea, .primary");
  ([...inputs].find((input) => !input.closest("details")) ?? close).focus();
}

// What was typed in the board's tray is for the next order, also if that has a form of its own.
function takeTheTray(form) {
  const controls = (within) => [...(within?.querySelectorAll(".tray [name]") ?? [])];
  const [typed, own] = [controls(document.getElementById("press")), controls(form)];
  const inUse = (input) => (input.type === "checkbox" ? input.checked : input.matches("input") && input.value);
  if (!own.length || !typed.some(inUse)) return;
  typed.forEach(({ value, checked }, index) => Object.assign(own[index], { value, checked }));
  form.querySelector(".tray").open = true;
  form.dataset.tookTheTray = "";
}

// The address bar is seen and copied, so it shows the seat and not the link's token.
function hideToken() {
  const { home } = document.body.dataset;
  const rest = location.pathname.split("/").slice(home.split("/").length - 1).join("/");
  history.replaceState(null, "", home + rest + location.search);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if ("leaves" in form.dataset) return;
  if (form.getAttribute("method") === "post") {
    event.preventDefault();
    if (!wasMeant(event)) {
      complain({ refused: true, message: "The board has just moved on: look again first." });
    } else if (!sending) {
      send(form, event.submitter);
    }
  } else if (form.id === "replay-step") {
    event.preventDefault();
    replay(event.submitter.value);
  } else if (dialog.contains(form)) {
    event.preventDefault();
    const query = new URLSearchParams(new FormData(form));
    openDialog(`${form.getAttribute("action")}?${query}`).catch(complain);
  }
});

document.addEventListener("click", (event) => {
  const pressed = event.target.closest("a, button");
  if (event.target === toast) toast.remove();
  if (!pressed) event.target.closest("#receipt")?.replaceChildren();
  if (!pressed || event.ctrlKey || event.metaKey) return;
  // The first click of two may already have put the next step under the pointer.
  if (event.detail > 1 && pressed.form?.method === "post") return event.preventDefault();
  if (pressed.matches("[data-dialog]")) {
    event.preventDefault();
    openDialog(pressed.href).catch(complain);
  } else if (pressed.matches("dialog [data-close]")) {
    event.preventDefault();
    dialog.close();
  } else if (pressed.matches("[data-copy]")) {
    copy(pressed);
  }
});

function copy(button) {
  const input = button.closest(".link, [data-copied]").querySelector("[readonly]");
  input.closest("details")?.setAttribute("open", "");
  input.select();
  // The newer clipboard interface is not there on a page that is not encrypted.
  if (document.execCommand("copy")) button.textContent = "Copied";
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") toast.remove();
  // Accounts and notes have paragraphs, so Enter sends only a reason.
  if (key === "Enter" && target.matches("textarea:not([name=reason])")) {
    if ((event.ctrlKey || event.metaKey) && !event.repeat) target.form?.requestSubmit();
    return;
  }
  if (key === "Enter" && event.repeat) return event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (key === "Enter" && target.matches("textarea") && !event.shiftKey) {
    event.preventDefault();
    return target.form.requestSubmit();
  }
  if (key === "Enter" && target.matches("#press :is(input, select)") && document.getElementById("no-default")) {
    event.preventDefault();
    return complain({ refused: true, message: "Press the button for what happens: the tray goes with it." });
  }
  if (dialog.open || target.matches("input, select, textarea")) return;
  const wanted =
    key === "Enter" && target === document.body
      ? "main [data-next]"
      : `main [aria-keyshortcuts="${CSS.escape(key.toLowerCase())}"]`;
  const control = document.querySelector(wanted);
  if (control) {
    event.preventDefault();
    control.click();
  }
});

// A preview is of the form as it was.
document.addEventListener("input", ({ target }) => {
  // A refusal is being acted on, and may be lying over the form's button.
  if (!toast.querySelector("[data-remedies]")) toast.remove();
  if (target.name !== "reason" && !target.closest(".preview")) target.form?.querySelector(".preview")?.replaceChildren();
});

async function replay(at) {
  const { home } = document.body.dataset;
  try {
    await refresh(`${home}?at=${at}`);
    history.replaceState(null, "", document.body.dataset.pulse ? home : `?at=${at}`);
  } catch (error) {
    complain(error);
  }
}

let sliding;
document.addEventListener("input", ({ target }) => {
  if (target.id !== "at") return;
  clearTimeout(sliding);
  latestLoad++;
  sliding = setTimeout(() => replay(target.value), 30);
});

addEventListener("popstate", () => location.hash || location.reload());
document.body.append(dialog);
hideToken();
focusNext();
setTimeout(keepLive, PULSE_MS.playing);
