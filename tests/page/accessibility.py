"""Checking a part of the page with axe-core."""

from axe_playwright_python.sync_playwright import Axe

_GRAVE_IMPACTS = ("serious", "critical")


def serious_violations(page, selector):
    """A line for each element that breaks a rule gravely, within what the CSS selector finds, shadow roots included.

    The selector must find something, and must itself be outside any shadow root: a container's `.st-key-NAME` will do.
    """
    results = Axe().run(page, context=selector, options={"resultTypes": ["violations"]})
    return [
        f"{violation['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for violation in results.response["violations"]
        if violation["impact"] in _GRAVE_IMPACTS
        for node in violation["nodes"]
    ]
