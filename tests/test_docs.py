import re

import pytest

from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
EXAMPLES = [
    pytest.param(code, id=f"{page.stem}-{n}")
    for page in PAGES
    # Its code is the files of a package, which test_porting.py compares and runs.
    if page.name != "porting.md"
    for n, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_a_python_example_runs(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(code, {})


def links(page):
    found = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', page.read_text("utf-8"))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


@every_page
def test_links_lead_somewhere(page):
    for path, anchor in links(page):
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], path


def test_the_readmes_table_has_every_page():
    table = PAGES[0].read_text("utf-8").partition("## Docs")[2]
    assert [page for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in table] == []


def test_every_picture_is_shown():
    assert set((ROOT / "docs" / "images").iterdir()) - {path for page in PAGES for path, _ in links(page)} == set()


def test_every_rule_that_a_test_names_is_in_the_docs():
    known = {rule for page in PAGES for rule in re.findall(r"\b[A-Z]{2}-\d+", page.read_text("utf-8"))}
    marks = [
        re.findall(r"mark\.rule\((.*?)\)", test.read_text("utf-8"), re.DOTALL) for test in ROOT.glob("tests/**/*.py")
    ]
    named = set(re.findall(r"[A-Z]{2}-\d+", str(marks)))
    assert named
    assert named - known == set()
