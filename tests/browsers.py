"""Stock Chromium and Firefox, headless and offline, and ways to read the explorer in them."""

import os
import re
import shutil
import zlib
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from running import TABLES, skip_unless_all_tests

PAGE = TABLES / "explorer.html"
RANGES = ["AA", "KK", "QQ", "AA,KK", "5%", "10%", "15%", "20%", "30%", "50%"]
PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}
# For a test of the data or of arithmetic, which no browser does in a way of its own.
in_one_browser = pytest.mark.parametrize("tab", ["chromium"], indirect=True)
_CHROMIUM_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Playwright's own profile turns off updates, telemetry and block lists.
_FIREFOX_OFFLINE = {
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.dns.disabled": True,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def launch(playwright, name):
    path = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
    if path is None:
        skip_unless_all_tests(f"the explorer's tests need {name} on the PATH")
    if name == "chromium":
        return playwright.chromium.launch(executable_path=path, args=_CHROMIUM_OFFLINE)
    # This channel speaks WebDriver BiDi. The usual one needs Playwright's patched Firefox.
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=path,
        firefox_user_prefs=_FIREFOX_OFFLINE,
        env={**os.environ, "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"},
    )


class Tab:
    """Tests share one tab, since a link resets all of the page's state and loading is slow."""

    def __init__(self, browser):
        self.problems = []
        self.file = None
        self.page = browser.new_page(offline=True)
        self.page.on("console", lambda message: self.problems.append(message.text))
        self.page.on("pageerror", lambda error: self.problems.append(error))
        self.page.on("request", lambda sent: self._check_request(sent.url))

    def _check_request(self, url):
        if url.partition("#")[0] != self.file.as_uri() and not url.startswith("data:"):
            self.problems.append(url)

    def visit(self, file, fragment, width, afresh, drawn):
        """Most of a browser's work is drawing, which a test that only reads text can do without."""
        size = {"width": width, "height": 700}
        if self.page.viewport_size != size:
            self.page.set_viewport_size(size)
        if afresh or file != self.file:
            self.file = file
            self.page.goto("about:blank")
            self.page.goto(f"{file.as_uri()}#{fragment}")
            self.page.wait_for_selector("main:not([hidden])")
            self.page.evaluate("drawn => { document.body.hidden = !drawn }", drawn)
        else:
            self.page.evaluate(
                """([fragment, drawn]) => {
                    document.body.hidden = !drawn;
                    document.activeElement.blur();
                    history.replaceState(null, "", `#${fragment}`);
                    dispatchEvent(new HashChangeEvent("hashchange"));
                    scrollTo(0, 0);
                }""",
                [fragment, drawn],
            )
        return self.page


class Browsers:
    """A tab in each browser, opened when it is first wanted."""

    def __init__(self):
        self._open, self._playwright, self._tabs = ExitStack(), None, {}

    def tab(self, name):
        if name not in self._tabs:
            self._playwright = self._playwright or self._open.enter_context(sync_playwright())
            browser = launch(self._playwright, name)
            self._open.callback(browser.close)
            self._tabs[name] = Tab(browser)
        return self._tabs[name]

    def close(self):
        self._playwright, self._tabs = None, {}
        self._open.close()


def read(page, selector, reading="each.textContent"):
    return page.evaluate(
        f"selector => [...document.querySelectorAll(selector)].map(each => {reading})", selector
    )


def table_rows(page, name):
    return read(page, f"#{name} tbody tr", "[...each.cells].map(cell => cell.textContent)")


def cells(page, grid, reading):
    return dict(read(page, f"#{grid} button", f"[each.value, {reading}]"))


def facts(page, hand="selected"):
    """The figure of each fact in the hand's summary, by its class, and the hand's name."""
    return dict(
        read(
            page,
            f"#summary .{hand} :is(.facts div, .name)",
            "[each.className, each.lastChild.firstChild?.data ?? each.textContent]",
        )
    )


def pictured(page):
    return "".join(read(page, ".selected .hand .card"))


def click(page, *selectors):
    """Far quicker than a pointer, and it works on a page that is not drawn."""
    page.evaluate("all => all.forEach(each => document.querySelector(each).click())", [*selectors])


def choose(page, **values):
    """Sets menus, sliders and fields by their ids, as quickly as `click`."""
    page.evaluate(
        """values => Object.entries(values).forEach(([id, value]) => {
            const control = Object.assign(document.getElementById(id), { value });
            for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
        })""",
        values,
    )


def link(page):
    return page.evaluate("location.hash")


def go(page, direction):
    """Presses Back or Forward, and waits until the page has followed."""
    page.evaluate(
        """direction => new Promise((done, fail) => {
            addEventListener("hashchange", () => done(), { once: true });
            setTimeout(() => fail(Error("Nothing changed")), 20_000);
            history[direction]();
        })""",
        direction,
    )


def pick(page, deck, cards):
    click(page, *(f"#{deck} [aria-label={card!r}]" for card in re.findall("..", cards)))


def picked(page, deck):
    return set(read(page, f"#{deck} [aria-pressed=true]", "each.title"))


def printed_pages(page, centimetres):
    # Playwright sends inches to Firefox, which reads them as centimetres.
    unit = "in" if page.context.browser.browser_type.name == "firefox" else "cm"
    pdf = page.pdf(width=f"{centimetres[0]}{unit}", height=f"{centimetres[1]}{unit}")
    # Firefox compresses the list of pages.
    packed = re.findall(rb"/ObjStm.*?stream\r?\n(.*?)endstream", pdf, re.DOTALL)
    return len(re.findall(rb"/Type\s*/Page\b", b"".join([pdf, *map(zlib.decompress, packed)])))


def box(page, selector):
    return read(page, selector, "each.getBoundingClientRect().toJSON()")[0]


def is_in_view(page, selector):
    edges = box(page, selector)
    return edges["top"] >= 0 and edges["bottom"] <= page.viewport_size["height"]


def cell_figure(chance):
    if 0 < chance < 0.01:
        return "<.01" if chance < 0.00005 else f"{100 * chance:.2f}"
    return "100" if chance == 1 else ">99" if chance >= 0.9995 else f"{100 * chance:.1f}"


def percent(chance):
    if 0.99995 <= chance < 1:
        return ">99.99%"
    return "<0.01%" if 0 < chance < 0.00005 else f"{100 * float(chance):.2f}%"
