"""Writes verdicts or differences as an HTML page, and verdicts as JUnit XML. A recording's text stays text."""

import base64
from collections.abc import Sequence
from html import escape
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from formats.outputs import OutputKind
from formats.text import printable_lines
from retro.verify.diff import Difference
from retro.verify.verdict import MAX_STATE_CHANGES, Verdict

PAGE = "index.html"
PAGE_KIND = OutputKind("a report of retro verify or diff", rb"(?s)<!doctype html>.*<title>retro (verify|diff)</title>")

_CAPTIONS = {
    "frame": "The first frame that differs, as it is now",
    "expected": "Expected: the first stored picture that differs",
    "actual": "Actual",
    "difference": "Difference",
}
_DIFF_CAPTIONS = {"expected": "Old", "actual": "New", "difference": "Difference"}
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>retro COMMAND</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; margin: 2em auto; padding: 0 1em; max-width: 1340px;
       background: #16181d; color: #e4e6eb }
h2 { font-size: 1.1em; margin: 0; overflow-wrap: anywhere } a { color: inherit }
section { background: #20232a; border-radius: 6px; padding: 1em; margin: 1.5em 0 }
td, th { padding: .15em 1.2em .15em 0; text-align: left; vertical-align: top } th, figcaption { color: #9aa0ab }
pre, .fields td { font: 13px/1.5 ui-monospace, monospace; white-space: pre-wrap }
.ok { color: #6fd08c } .updated { color: #f0c05a } .failed, .refused { color: #ff7b72 }
.pictures { display: flex; flex-wrap: wrap; gap: 14px; margin-top: 1em } figure { margin: 0 }
img { width: 640px; max-width: 100%; aspect-ratio: 4 / 3; image-rendering: pixelated; display: block }
</style>
"""


class Entry(NamedTuple):
    """One recording's line in a report. `refused` is for a file that could not be verified at all."""

    name: str
    verdict: Verdict
    seconds: float
    refused: bool = False

    @property
    def status(self) -> Literal["ok", "updated", "failed", "refused"]:
        """What became of the recording, in one word."""
        if self.refused:
            return "refused"
        if self.verdict.changed:
            return "updated"
        return "ok" if self.verdict.ok else "failed"


def _html(text: str) -> str:
    return escape(printable_lines(text))


def page(entries: Sequence[Entry]) -> bytes:
    """Return an HTML page that needs no other file: a table of all entries, and the evidence for those not ok."""
    passed = sum(entry.verdict.ok for entry in entries)
    rows, sections = [], []
    for n, entry in sorted(enumerate(entries), key=lambda pair: pair[1].status == "ok"):
        name = _html(entry.name)
        if entry.status != "ok":
            name = f'<a href="#r{n}">{name}</a>'
            sections.append(_section(n, entry))
        rows.append(f'<tr><td class="{entry.status}">{entry.status}<td>{name}<td>{_html(entry.verdict.message)}')
    body = [f"<h1>{passed} of {len(entries)} recordings verified</h1>", "<table>", *rows, "</table>", *sections]
    return _document("verify", body)


def diff_page(old: str, new: str, found: Difference) -> bytes:
    """Return an HTML page that needs no other file, with all that differs between two recordings."""
    body = [f"<h1>They {'show and do the same' if found.is_same else 'differ'}</h1>"]
    body.append(f"<table><tr><th>old<td>{_html(old)}<tr><th>new<td>{_html(new)}</table>")
    for heading, lines in found.sections.items():
        body.append(f"<section><h2>{heading.capitalize()}</h2>")
        if heading == "pictures":
            body.append(_lines(found.pictures))
            for diff in found.picture_diffs:
                body += [_lines([diff.summary]), _figures(diff.pictures, _DIFF_CAPTIONS)]
        else:
            body.append(_lines(lines))
        body.append("</section>")
    return _document("diff", body)


def _document(command: str, body: list[str]) -> bytes:
    return (_HEAD.replace("COMMAND", command) + "\n".join(body) + "\n</html>\n").encode()


def _lines(lines: Sequence[str]) -> str:
    return "<pre>" + "\n".join(map(_html, lines)) + "</pre>"


def _figures(pictures: dict[str, bytes], captions: dict[str, str]) -> str:
    parts = ['<div class="pictures">']
    for name in sorted(pictures, key=lambda name: name == "frame"):
        source = f"data:image/png;base64,{base64.b64encode(pictures[name]).decode()}"
        parts.append(f'<figure><figcaption>{captions[name]}</figcaption><img alt="{name}" src="{source}"></figure>')
    return "\n".join([*parts, "</div>"])


def _section(n: int, entry: Entry) -> str:
    verdict = entry.verdict
    parts = [f'<section id="r{n}"><h2>{_html(entry.name)}</h2><p class="{entry.status}">{_html(verdict.message)}</p>']
    if verdict.notes:
        parts.append(_lines(verdict.notes))
    if verdict.state_changes:
        parts.append('<table class="fields"><tr><th>field<th>expected<th>actual')
        for change in verdict.state_changes[:MAX_STATE_CHANGES]:
            cells = change.path, change.expected or "(new)", change.actual or "(gone)"
            parts.append("<tr>" + "".join(f"<td>{_html(cell)}" for cell in cells))
        if len(verdict.state_changes) > MAX_STATE_CHANGES:
            parts.append("<tr><td>and more")
        parts.append("</table>")
    return "\n".join([*parts, _figures(verdict.pictures, _CAPTIONS), "</section>"])


def junit(entries: Sequence[Entry]) -> bytes:
    """Return JUnit XML with a test case for each entry."""
    statuses = [entry.status for entry in entries]
    totals = {
        "tests": str(len(entries)),
        "failures": str(statuses.count("failed")),
        "errors": str(statuses.count("refused")),
        "time": f"{sum(entry.seconds for entry in entries):.3f}",
    }
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", {"name": "retro verify"} | totals)
    for entry in entries:
        verdict = entry.verdict
        case = ElementTree.SubElement(
            suite, "testcase", classname="recordings", name=printable_lines(entry.name), time=f"{entry.seconds:.3f}"
        )
        if not verdict.ok:
            tag = "error" if entry.refused else "failure"
            failure = ElementTree.SubElement(
                case, tag, message=printable_lines(verdict.message), type=verdict.kind or "bad file"
            )
            failure.text = printable_lines("\n".join([verdict.message, *verdict.details]))
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True)) + b"\n"
