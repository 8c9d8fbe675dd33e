import re

import pytest

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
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


@every_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_rule_that_a_test_names_is_in_the_docs():
    known = {rule for page in PAGES for rule in re.findall(r"\b[A-Z]{2}-\d+", page.read_text("utf-8"))}
    marks = [
        re.findall(r"mark\.rule\((.*?)\)", test.read_text("utf-8"), re.DOTALL) for test in ROOT.glob("tests/**/*.py")
    ]
    named = set(re.findall(r"[A-Z]{2}-\d+", str(marks)))
    assert named
    assert named - known == set()
