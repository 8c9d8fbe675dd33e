"""On PYTHONPATH, this gives a Python on Linux, and the workers that it spawns, some of Windows's ways."""

import errno
import os
import re
import sys
import warnings
from pathlib import Path

_UNFIT = re.compile(r'[<>:"|?*]|[. ]$|^(CON|PRN|AUX|NUL|COM\d|LPT\d)(\.|$)', re.IGNORECASE)
_scanned = set()


def _audit(event, arguments):
    if event in ("os.rename", "os.remove"):
        paths = [os.path.realpath(path) for path in arguments[: 2 if event == "os.rename" else 1]]
        if "__pycache__" in paths[0] or ".pyc" in paths[0]:
            return
        if {os.path.realpath(handle) for handle in Path("/proc/self/fd").iterdir()} & set(paths):
            raise PermissionError(errno.EACCES, "The file is being used by this process")
        if event == "os.rename" and paths[0] not in _scanned:
            _scanned.add(paths[0])
            raise PermissionError(errno.EACCES, "The file is being used by a virus scanner")
    if event in ("os.rename", "os.mkdir") and _UNFIT.search(Path(arguments[event == "os.rename"]).name):
        raise OSError(errno.EINVAL, "The file name is incorrect")


sys.addaudithook(_audit)
sys.modules["resource"] = None
del os.sched_getaffinity, os.fork
os.cpu_count = lambda: 2
warnings.filterwarnings("error", category=EncodingWarning, module=r"(retro|games|formats|vga|mouse)\b")
