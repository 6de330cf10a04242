// Keeps the address in step with the lesson, and the user's own work in this tab's storage.

const shared = (window.id3lab ??= {});
const written = {};

export default function ({ data, setTriggerValue }) {
  if (shared.visit !== data.visit) {
    const isRestart = shared.visit !== undefined;
    const kept = { own: stored("own"), practice: stored("practice") };
    shared.visit = data.visit;
    shared.isRestoring = Boolean(isRestart || kept.own || kept.practice || data.isWaiting);
    if (shared.isRestoring) setTriggerValue("restore", { ...kept, isRestart, address: location.search });
  }
  if (shared.isRestoring && !data.isRestored) return;
  shared.isRestoring = false;

  // Replacing the address, unlike pushing one, leaves the Back button alone.
  history.replaceState(history.state, "", `?${new URLSearchParams(data.query)}`);
  store("own", data.own);
  store("practice", data.practice);
  if (shared.screen !== data.screen) startAtTheTop();
  shared.screen = data.screen;
}

// On a phone, the menu of pages would otherwise stay open over the page that was picked.
function startAtTheTop() {
  document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
  document.querySelector(".stMain")?.scrollTo(0, 0);
}

function stored(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`id3lab.${name}`));
  } catch {
    return null; // storage is switched off
  }
}

function store(name, value) {
  const text = JSON.stringify(value);
  if (written[name] === text) return;
  written[name] = text;
  try {
    sessionStorage.removeItem(`id3lab.${name}`); // a full store must not bring back older work
    sessionStorage.setItem(`id3lab.${name}`, text);
  } catch {
    // The table still works; it only cannot survive a reload, and the page then says so.
  }
}
