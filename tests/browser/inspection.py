"""Checks that any page must pass: nothing overflows or is too small, and axe finds nothing."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]

# What sticks out sideways, unless it lies in something made to scroll or to cut a name short.
OVERFLOWING = """() => [...document.querySelectorAll("body *")]
    .filter((part) => part.checkVisibility())
    .filter((part) => !part.closest(".unseen, .name, .actions, .scrolls, svg"))
    .filter((part) => {
        const box = part.getBoundingClientRect();
        const frame = part.parentElement.closest(".seat, button, .fact, .dare, .panel, html");
        const limits = frame.getBoundingClientRect();
        const clipped = getComputedStyle(part.parentElement).textOverflow === "ellipsis";
        const outside = box.left < limits.left - 2 || box.right > limits.right + 2;
        return box.width && outside && !clipped;
    })
    .map((part) => part.outerHTML.slice(0, 120))"""

# Text under 12 px, and fields under 16 px, on which iOS zooms in. The admin's styles are Django's.
TOO_SMALL = """() => [...document.querySelectorAll("body:is(.page, .table) *")]
    .filter((part) => part.checkVisibility() && !part.closest(".unseen"))
    .filter((part) => {
        const size = parseFloat(getComputedStyle(part).fontSize);
        const typedIn = "select, textarea, input:not([type=checkbox], [type=radio], [type=range])";
        if (part.matches(typedIn)) return size < 16;
        return size < 12 && [...part.childNodes].some((node) => node.data?.trim());
    })
    .map((part) => `too small: ${part.outerHTML.slice(0, 120)}`)"""


# A word of ours that is split over two lines, or cut short. What players type may be any length.
BROKEN_WORDS = """() => {
    const found = [], walk = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const theirs = "bdi, [dir], code, a[href^=http], .link, .unseen, select, textarea";
    while (document.body.matches(".table") && walk.nextNode()) {
        const node = walk.currentNode, part = node.parentElement;
        if (!part.checkVisibility() || part.closest(theirs) !== document.documentElement) continue;
        const isCut = getComputedStyle(part).textOverflow === "ellipsis";
        if (isCut && part.scrollWidth > part.clientWidth && node.data.trim()) found.push(node.data);
        for (const { 0: word, index } of node.data.matchAll(/\\p{L}{2,}/gu)) {
            const range = new Range();
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            const lines = new Set([...range.getClientRects()].map((box) => Math.round(box.top)));
            if (lines.size > 1) found.push(word);
        }
    }
    return found.map((word) => `broken word: ${word}`);
}"""

SCROLLS = "(part) => part.scrollHeight > part.clientHeight + 2"

# A TV fits its card afresh over the frames after any update, so this measures between two fits.
ONCE_FITTED = f"""async () => {{
    do await new Promise(requestAnimationFrame);
    while (document.querySelector(".unfitted"));
    const stage = document.querySelector(".boards");
    const parts = [...document.querySelectorAll(".board, #stage :is(.fact, .dare)")];
    return {{
        scrolling: parts.filter({SCROLLS}).map((part) => part.className),
        scale: stage.getBoundingClientRect().height / stage.offsetHeight,
    }};
}}"""

# Puts a name with dots below it in this place. The empty box after it stands on the baseline.
CLIPS_ARABIC = """(name) => {
    const mark = document.createElement("i");
    mark.style.display = "inline-block";
    name.replaceChildren("سامي", mark);
    const pen = document.createElement("canvas").getContext("2d");
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(name);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const bottom = (part) => part.getBoundingClientRect().bottom;
    const dots = bottom(mark) + pen.measureText(name.textContent).actualBoundingBoxDescent;
    return dots > Math.min(bottom(name), bottom(name.parentElement));
}"""


def inspect(page, name):
    problems = violations(page) + page.evaluate(TOO_SMALL)
    problems += [] if "large-text" in name else page.evaluate(BROKEN_WORDS)
    return overflowing(page, name) + [f"{name}: {problem}" for problem in problems]


def overflowing(page, name):
    """Set SAHRA_SCREENSHOTS to a folder to keep a picture of everything inspected."""
    if folder := os.environ.get("SAHRA_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page="large-text" in name)
    return [f"{name}: {part}" for part in page.evaluate(OVERFLOWING)]


def violations(page):
    found = Axe().run(page, options={"runOnly": RULES, "resultTypes": ["violations"]})
    return [
        f"{violation['id']}: {node['html'][:120]} {node['failureSummary']}"
        for violation in found.response["violations"]
        for node in violation["nodes"]
    ]
