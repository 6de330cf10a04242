"""What a user waits for in Chromium."""

import re
import shutil
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import tables
from benchmarks.report import at_least, at_most, table
from benchmarks.serving import CHROMIUM, QUIET_BROWSER, Server, baseline, id3lab

ROUNDS, STEPS = 4, 8

# Times from the last click or key to the frame after the tree's first change, and to the frame
# after the page's last change.
STOPWATCH = """
const afterPaint = (note) => requestAnimationFrame(() => setTimeout(() => note(performance.now())));
const start = (began) => (window.watch = { began, changed: 0 });
const whenever = (selector, changes, note) => new MutationObserver((records) => {
  if (records.some(({ target }) => target.parentElement?.closest(selector))) note(window.watch);
}).observe(document, { subtree: true, ...changes });

start(0);
for (const type of ["click", "keydown", "change"]) {
  addEventListener(type, (event) => start(event.timeStamp), true);
}
whenever(".stMain", { childList: true, characterData: true, attributeFilter: ["d"] }, (watch) =>
  afterPaint((now) => (watch.changed = now)));
whenever(".tree", { attributeFilter: ["class"] }, (watch) =>
  afterPaint((now) => (watch.tree ??= now - watch.began)));
"""
IS_STILL = """() => watch.changed && performance.now() - watch.changed > 400
  && document.querySelector("[data-test-script-state=notRunning]")"""


@contextmanager
def chromium() -> Iterator[Browser]:
    path = next(filter(None, map(shutil.which, CHROMIUM)))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_BROWSER)


def opened(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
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
    with (
        chromium() as browser,
        id3lab() as ours,
        baseline("plain_page") as plain,
        baseline("empty_page", "--runner.postScriptGC=false") as empty,
    ):
        cases = {
            "The plain page": (plain, opened(browser, plain.address)),
            "An empty page: the floor": (empty, opened(browser, empty.address)),
            "PlayTennis": (ours, opened(browser, ours.address)),
        }
        for name in ("connect4", "adult"):
            if (path := tables.PUBLIC / f"{name}.csv").exists():
                cases[name] = ours, opened(browser, ours.address)
                upload(cases[name][1], name, path.read_bytes())
        runs: dict[str, list[tuple[float, float, float | None]]] = {name: [] for name in cases}
        for _ in range(ROUNDS):
            for name, (server, page) in cases.items():
                runs[name] += _some_steps(server, page, restarts=name == "PlayTennis")

    paint = {name: statistics.median(run[0] for run in each) for name, each in runs.items()}
    cpu = {name: statistics.mean(run[1] for run in each) for name, each in runs.items()}

    def row(name: str) -> list[object]:
        trees = [run[2] for run in runs[name] if run[2]]
        painting = thrift = None
        if trees:
            painting = at_most(paint[name] / paint["PlayTennis"], 1.5) + " of PlayTennis"
            thrift = at_least(cpu["The plain page"] / cpu[name], 8)
        if name == "PlayTennis":
            painting = at_least(paint["The plain page"] / paint[name], 2) + " as fast"
        return [
            name,
            statistics.median(trees) if trees else None,
            paint[name],
            painting,
            cpu[name],
            thrift,
        ]

    header = [
        "Page",
        "To the tree",
        "To the whole page",
        "Ratio (target)",
        "Server CPU",
        "Less by (target)",
    ]
    table("One step, in milliseconds", header, map(row, cases))


def pages() -> None:
    adult = tables.public("adult")
    large = tables.generated(30_000, 8, 6) if adult is None else adult
    with chromium() as browser:
        began = time.perf_counter()
        with id3lab() as server:
            page = browser.new_page()
            page.goto(server.address)
            page.locator(".tree .node").first.wait_for()
            cold = 1000 * (time.perf_counter() - began)
            small, big = opened(browser, server.address), opened(browser, server.address)
            uploads = [
                upload(page, "table", frame.to_csv(index=False).encode())
                for page, frame in ((opened(browser, server.address), large[:14]), (big, large))
            ]
            rows = [
                ["Cold start to the first tree", cold, None],
                ["Upload to the first step", *uploads],
            ]
            rows += [
                [name, *(_timed(page, act) for page in (small, big))]
                for name, act in ACTIONS.items()
            ]
    table("Each page, in milliseconds", ["What", "14 rows", f"{len(large):,} rows"], rows)


def _some_steps(
    server: Server, page: Page, restarts: bool
) -> list[tuple[float, float, float | None]]:
    page.bring_to_front()
    if restarts and "Step 1 of" not in page.locator(".stepper").inner_text():
        page.get_by_role("button", name="First").click()
        painted(page)
    process, results = psutil.Process(server.pid), []
    button = page.get_by_role("button", name="Next").bounding_box() or {"x": 0, "y": 0}
    for _ in range(STEPS):
        before = sum(process.cpu_times()[:2])
        page.mouse.click(button["x"] + 9, button["y"] + 9)
        taken = painted(page)
        results.append(
            (taken, 1000 * (sum(process.cpu_times()[:2]) - before), page.evaluate("watch.tree"))
        )
    return results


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
    page.get_by_label("Gain of").first.fill("0.555")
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
