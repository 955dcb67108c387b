"""The explorer, in headless Chromium."""

import shutil
import statistics

from measure import report
from pokertables.store.folder import EXPLORER, tables_folder

_RECOLOUR = """() => {
    const started = performance.now(), slider = document.getElementById("top");
    for (slider.value = 100; slider.value > 80; slider.value--) {
        slider.dispatchEvent(new Event("input"));
        document.body.offsetHeight;
    }
    return (performance.now() - started) / 20;
}"""


def explorer() -> None:
    """The explorer, from disk"""
    from playwright.sync_api import sync_playwright

    path, chromium = tables_folder() / EXPLORER, shutil.which("chromium")
    report("size", f"{path.stat().st_size / 1e6:.1f} MB", "10 MB")
    if not chromium:
        report("times", "not measured: chromium is not on the PATH")
        return
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for view in ("holdem", "omaha"):
            opens, recolours = [], []
            for _ in range(5):
                page = browser.new_page(offline=True)
                page.goto(f"{path.as_uri()}#view={view}")
                page.wait_for_selector("main:not([hidden])")
                opens.append(page.evaluate("performance.now()"))
                recolours.append(page.evaluate(_RECOLOUR))
                page.close()
            figures = f"{statistics.median(opens):.0f} ms, {statistics.median(recolours):.0f} ms"
            report(f"{view}: opening, recolouring", figures, "about 1 s, no lag")


BENCHMARKS = (explorer,)
