"""What a user waits for in Chromium."""

import re
import shutil
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import tables
from benchmarks.report import at_least, p95, table
from benchmarks.serving import CHROMIUM, QUIET_BROWSER, baseline, id3lab
from id3core.data.catalog import catalog

ROUNDS, STEPS = 4, 9

# Times from the last click or key until the frame after the page's last change has been painted.
STOPWATCH = """
const start = (began) => (window.watch = { began, changed: 0 });
start(0);
for (const type of ["click", "keydown", "change"]) {
  addEventListener(type, (event) => start(event.timeStamp), true);
}
const isSeen = ({ target }) =>
  target.parentElement?.closest(".stMain") && !target.parentElement.closest(".spare");
let isPainting = false;
new MutationObserver((records) => {
  if (isPainting || !records.some(isSeen)) return;
  isPainting = true;
  const painted = new MessageChannel();
  painted.port1.onmessage = () => {
    watch.changed = performance.now();
    isPainting = false;
  };
  requestAnimationFrame(() => painted.port2.postMessage(null));
}).observe(document, {
  subtree: true, childList: true, characterData: true, attributeFilter: ["d"],
});
"""
IS_STILL = """() => watch.changed && performance.now() - watch.changed > 400
  && document.querySelector("[data-test-script-state=notRunning]")"""


@contextmanager
def chromium() -> Iterator[Browser]:
    path = next(filter(None, map(shutil.which, CHROMIUM)))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_BROWSER)


def opened(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")
    page.set_default_timeout(60_000)
    page.add_init_script(STOPWATCH)
    page.goto(address)
    page.get_by_role("button", name="Next").or_(page.locator(".st-key-page")).first.wait_for()
    painted(page)
    return page


def painted(page: Page) -> float:
    """Milliseconds from the last click or key until the page stopped changing."""
    page.wait_for_function(IS_STILL, polling=100)
    return float(page.evaluate("watch.changed - watch.began"))


def upload(page: Page, name: str, content: bytes) -> float:
    page.get_by_role("button", name="Upload").first.click()
    chooser = page.locator("input[type=file]").first
    chooser.wait_for(state="attached")
    chooser.set_input_files({"name": f"{name}.csv", "mimeType": "text/csv", "buffer": content})
    page.get_by_role("button", name="Notes (").wait_for()
    return painted(page)


def steps() -> None:
    with chromium() as browser, id3lab() as ours, baseline("plain_page") as plain:
        cases = {"The plain page": opened(browser, plain.address)}
        for pace in ("lines", "splits"):
            for name in ("playtennis", "iris", "connect4", "adult"):
                path = tables.PUBLIC / f"{name}.csv"
                if name in catalog():
                    page = opened(browser, f"{ours.address}/?dataset={name}&pace={pace}")
                elif path.exists():
                    page = opened(browser, f"{ours.address}/?pace={pace}")
                    upload(page, name, path.read_bytes())
                else:
                    continue
                page.wait_for_function("window.vegaEmbed !== undefined")
                cases[f"{name}, by {pace}"] = page
        runs = defaultdict[str, list[float]](list)
        for _ in range(ROUNDS):
            for name, page in cases.items():
                runs[name] += _some_steps(page, ["Next"] * STEPS)
            for name in cases.keys() & {"playtennis, by lines", "adult, by splits"}:
                runs[f"{name}, turning back"] += _some_steps(cases[name], ["Back", "Next"] * 2)

    usual, slow = (way(runs["The plain page"]) for way in (statistics.median, p95))
    rows = [
        [name, median, p95(times), at_least(usual / median, 15), at_least(slow / p95(times), 5)]
        for name, times in runs.items()
        for median in [statistics.median(times)]
    ]
    rows[0][3:] = None, None
    header = ["Page", "Median", "p95", "Median, faster by (target)", "p95, faster by (target)"]
    table("One step, in milliseconds", header, rows)


def pages() -> None:
    adult = tables.public("adult")
    large = tables.generated(30_000, 8, 6) if adult is None else adult
    with chromium() as browser:
        began = time.perf_counter()
        with id3lab() as server:
            page = browser.new_page()
            page.goto(server.address)
            page.locator(".stage .mark").first.wait_for()
            cold = 1000 * (time.perf_counter() - began)
            small, big = opened(browser, server.address), opened(browser, server.address)
            uploads = [
                upload(page, "table", frame.to_csv(index=False).encode())
                for page, frame in ((opened(browser, server.address), large[:14]), (big, large))
            ]
            rows = [
                ["Cold start to the first screen", cold, None],
                ["Upload to the first step", *uploads],
            ]
            rows += [
                [name, *(_timed(page, act) for page in (small, big))]
                for name, act in ACTIONS.items()
            ]
    table("Each page, in milliseconds", ["What", "14 rows", f"{len(large):,} rows"], rows)


def _some_steps(page: Page, buttons: list[str]) -> list[float]:
    page.bring_to_front()
    times = []
    for name in buttons:
        if name == "Next" and page.locator("[data-go=next].spent").count():
            page.get_by_role("button", name="First", exact=True).click()
            painted(page)
        button = page.get_by_role("button", name=name).bounding_box() or {"x": 0, "y": 0}
        page.mouse.click(button["x"] + 9, button["y"] + 9)
        times.append(painted(page))
    return times


def _timed(page: Page, act: Callable[[Page], object]) -> float:
    page.bring_to_front()
    act(page)
    return painted(page)


def _click(role: str, name: str) -> Callable[[Page], object]:
    return lambda page: page.get_by_role(role, name=name).first.click()  # type: ignore[arg-type]


def _pick_another(label: str) -> Callable[[Page], object]:
    def act(page: Page) -> None:
        boxes = page.locator(".st-key-page").get_by_role("combobox", name=re.compile(label))
        boxes.first.scroll_into_view_if_needed()
        page.wait_for_timeout(300)  # a scroll would close the list
        boxes.first.click()
        page.get_by_role("option", selected=False).first.click()

    return act


def _answer(page: Page) -> None:
    page.get_by_label("gain of").first.fill("0.555")
    page.keyboard.press("Enter")


ACTIONS = {
    "Data: open": _click("link", "Data"),
    "Data: another column": _pick_another("Column"),
    "Entropy: open": _click("link", "Entropy"),
    "Entropy: next mix": _click("button", "Next"),
    "Build: open": _click("link", "Build"),
    "Build: split": _click("button", "Split"),
    "Build: equally valid trees": _click("tab", "Equally"),
    "Predict: open": _click("link", "Predict"),
    "Predict: another value": _pick_another("outlook|relationship|c0"),
    "Evaluate: open": _click("link", "Evaluate"),
    "Evaluate: overfitting": _click("tab", "Overfitting"),
    "Evaluate: pruning": _click("tab", "Pruning"),
    "Practice: open": _click("link", "Practice"),
    "Practice: mark a wrong gain": _answer,
    "Handouts: open": _click("link", "Handouts"),
    "Handouts: worked solution": _click("tab", "Worked"),
}
