// Keeps the address in step with the lesson, and the user's own table in this tab's storage.

const STORAGE_KEY = "id3lab.own";
const shared = (window.id3lab ??= {});

export default function ({ data, setTriggerValue }) {
  if (shared.visit !== data.visit) {
    const isRestart = shared.visit !== undefined;
    const own = stored();
    shared.visit = data.visit;
    shared.isRestoring = isRestart || own !== null || data.isWaiting;
    if (shared.isRestoring) setTriggerValue("restore", { own, isRestart, address: location.search });
  }
  if (shared.isRestoring && !data.isRestored) return;
  shared.isRestoring = false;

  // Replacing the address, unlike pushing one, leaves the Back button alone.
  history.replaceState(history.state, "", `?${new URLSearchParams(data.query)}`);
  if (shared.stored !== data.own?.lesson) store(data.own);
}

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  } catch {
    return null; // storage is switched off
  }
}

function store(own) {
  shared.stored = own?.lesson;
  try {
    sessionStorage.removeItem(STORAGE_KEY); // a full store must not bring back an older table
    if (own) sessionStorage.setItem(STORAGE_KEY, JSON.stringify(own));
  } catch {
    // The table still works; it only cannot survive a reload, and the page then says so.
  }
}
