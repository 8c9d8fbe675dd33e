"""`retro site`: writes the games as a static site."""

from pathlib import Path

from formats.text import printable
from retro.cli.common import FAILED, FINE, warn
from retro.web.site.build import build_site
from retro.web.site.build_downloads import BuildFailed


def site(folder: Path) -> int:
    """Build the site, saying each slow step. Return the exit status."""
    try:
        build_site(folder, lambda step: print(step, flush=True))
    except BuildFailed as error:
        warn(str(error))
        return FAILED
    print(printable(f"The site is in {folder}. Copy that folder to any file host."))
    print("To try it here, run this in it, and open http://127.0.0.1:8000/")
    print("  python -m http.server --bind 127.0.0.1")
    return FINE
