"""Browsers for the explorer's tests. Console errors and requests fail a test."""

import pytest
from playwright.sync_api import sync_playwright

from browsers import PAGE, PROGRAMS, Tab, launch


@pytest.fixture(scope="module", params=PROGRAMS)
def tab(request):
    with sync_playwright() as playwright:
        browser = launch(playwright, request.param)
        yield Tab(browser)
        browser.close()


@pytest.fixture
def visit(tab):
    def open_page(fragment="", width=1280, file=PAGE, afresh=False):
        return tab.visit(file, fragment, width, afresh)

    tab.problems.clear()
    yield open_page
    assert tab.problems == []
