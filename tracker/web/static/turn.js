// Calls a player with a sound and a vibration when her turn comes, unless she has turned that off.

const QUIET = "tracker-quiet";
const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.18;
const BUZZ_MS = [120, 80, 120];
const box = document.querySelector("#chime input");
let turn = document.body.dataset.turn;
let audio;

function chime() {
  // A browser allows neither until the page has been touched.
  if (!audio) return;
  navigator.vibrate?.(BUZZ_MS);
  NOTES_HZ.forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.01, start + NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + NOTE_SECONDS);
  });
}

function showLocalTimes() {
  const style = { weekday: "short", hour: "numeric", minute: "2-digit" };
  for (const time of document.querySelectorAll("#turn time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], style);
  }
}

// Every update of the page sets this attribute again.
new MutationObserver(() => {
  const before = turn;
  turn = document.body.dataset.turn;
  if (turn && !before && box?.checked) chime();
  showLocalTimes();
}).observe(document.body, { attributeFilter: ["data-turn"] });
showLocalTimes();

if (box) {
  document.addEventListener("click", () => (audio ??= new AudioContext()).resume());
  // Storage may be turned off, and the choice then lasts as long as the page.
  box.checked = true;
  try {
    box.checked = !localStorage.getItem(QUIET);
    box.addEventListener("change", () => localStorage.setItem(QUIET, box.checked ? "" : "yes"));
  } catch {}
}
