"""The site's start in Chromium: progress, failures, offline, and a new release."""

import shutil

import pytest

from retro.bench.site import file_host
from retro.web.site.build import write_site
from tests.retro.web.conftest import FLAGS

pytestmark = pytest.mark.long

NOTE_PROGRESS = """
window.shares = [];
new MutationObserver((changes) => changes.forEach((change) => shares.push(change.oldValue))).observe(document, {
  subtree: true, attributeFilter: ["value"], attributeOldValue: true,
});
"""
RECORDINGS = "pyodide.FS.readdir('/home/retro/recordings').filter((name) => name.endsWith('.rec'))"


@pytest.fixture
def context(browser):
    with browser.new_context() as context:
        context.set_default_timeout(90_000)
        yield context


@pytest.fixture
def copy(site, tmp_path):
    """A copy of the site, deep in a host's folder, which is `tmp_path`."""
    return shutil.copytree(site, tmp_path / "my games" / "retro")


def start(context, address, words):
    """Open a tab, and wait until the machine shows some words and the cover has gone."""
    page = context.new_page()
    page.goto(address)
    page.locator("[aria-live]", has_text=words).wait_for(state="attached")
    page.locator("#loading").wait_for(state="hidden")
    return page


def wait_until_kept(page, release):
    """Wait until the browser keeps this release and no other."""
    for _ in range(600):
        names = page.evaluate("async () => navigator.serviceWorker.controller ? caches.keys() : []")
        if [name.split()[-1] for name in names] == [release.name]:
            return
        page.wait_for_timeout(100)
    pytest.fail(f"{release.name} is not kept, but {names}")


def test_it_starts_offline_and_a_new_release_replaces_it_whole_and_keeps_the_saves(context, copy, tmp_path):
    [old] = copy.glob("release-*")
    requested = []
    context.on("request", lambda request: requested.append(request.url))
    context.add_init_script(NOTE_PROGRESS)
    with file_host(tmp_path) as host:
        address = f"{host}my%20games/retro/"
        page = start(context, f"{address}?game=blobbos&seed=1", "blobbos")
        shares = [float(share) for share in page.evaluate("shares") if share]
        assert shares == sorted(shares)
        assert 0 < shares[0] < 0.5 < shares[-1] < 1
        wait_until_kept(page, old)
        recordings = page.workers[0].evaluate(RECORDINGS)
        assert len(recordings) == 1
        page.close()

        files = {path.name: path.read_bytes() for path in old.iterdir() if path.name != "sizes.json"}
        write_site(copy, files | {"site.js": files["site.js"] + b"window.isNew = true;"}, b"")
        [new] = copy.glob("release-*")

        # While the upload is not complete, the new release is not taken in.
        (new / "games.zip").rename(tmp_path / "games.zip")
        page = context.new_page()
        page.goto(address)
        page.get_by_text("could not be downloaded").wait_for()
        outcome = page.evaluate("""async () => {
          const { installing } = await (await navigator.serviceWorker.ready).update();
          while (installing?.state === "installing") await new Promise((go) => setTimeout(go, 50));
          return installing?.state ?? "redundant";
        }""")
        assert outcome == "redundant"
        assert page.evaluate("async (file) => (await caches.match(file))?.ok", f"{old.name}/games.zip")

        (tmp_path / "games.zip").rename(new / "games.zip")
        requested.clear()
        page.get_by_role("button", name="Try again").click()
        page.locator("[aria-live]", has_text="StratSys").wait_for(state="attached")
        wait_until_kept(page, new)
        page.close()

    # The browser's ordinary cache must not be what makes it start.
    context.new_cdp_session(context.new_page()).send("Network.clearBrowserCache")
    page = start(context, f"{address}index.html?from=offline", "StratSys")
    assert page.evaluate("window.isNew")
    assert page.workers[0].evaluate(RECORDINGS) == recordings
    assert [url for url in requested if not url.startswith((address, "blob:")) or old.name in url] == []


def test_it_plays_over_plain_http(browser, site):
    # A browser trusts 127.0.0.1 as it does https, but not the same server under a name.
    flags = [*FLAGS, "--no-proxy-server", "--host-resolver-rules=MAP games.test 127.0.0.1"]
    other = browser.browser_type.launch(executable_path=shutil.which("chromium"), args=flags)
    with other, file_host(site) as host:
        context, errors = other.new_context(), []
        context.set_default_timeout(90_000)
        context.on("weberror", lambda error: errors.append(error.error))
        page = start(context, host.replace("127.0.0.1", "games.test") + "?game=stratsys&scenario=OCEAN1", "")
        assert not page.evaluate("'serviceWorker' in navigator")
        page.get_by_role("application").press("Enter")
        page.locator("[aria-live]", has_text="select a unit").wait_for(state="attached")
        assert errors == []


@pytest.mark.parametrize(
    ("name", "kept_bytes"),
    [("page.js", None), ("site-worker.js", None), ("pyodide.asm.js", None), ("pyodide.asm.wasm", 1000)],
)
def test_a_failed_download_gets_a_plain_message(context, copy, name, kept_bytes):
    [file] = copy.glob(f"release-*/{name}")
    if kept_bytes:
        file.write_bytes(file.read_bytes()[:kept_bytes])
    else:
        file.unlink()
    with file_host(copy) as host:
        page = context.new_page()
        page.goto(host)
        page.get_by_role("button", name="Try again").wait_for()
        assert page.text_content("#loading-text").startswith("The games could not be downloaded.")
        assert page.locator("#progress").is_hidden()


def test_a_file_address_is_told_what_to_do(context, site):
    page = context.new_page()
    page.goto((site / "index.html").as_uri())
    assert "python -m http.server" in page.inner_text("#loading-text")


@pytest.mark.parametrize("lacking", ["DecompressionStream", "WebAssembly", "an instruction"])
def test_an_old_browser_is_told_so(context, copy, lacking):
    if lacking == "an instruction":
        # No browser knows this version of WebAssembly.
        [file] = copy.glob("release-*/*.wasm")
        file.write_bytes(b"\0asm\x63" + file.read_bytes()[5:])
    else:
        context.add_init_script(f"delete window.{lacking}")
    with file_host(copy) as host:
        page = context.new_page()
        page.goto(host)
        page.get_by_text("This browser is too old").wait_for()
        assert page.get_by_role("button", name="Try again").is_hidden()
