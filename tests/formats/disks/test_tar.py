import tarfile

import pytest

from formats.disks import tar
from tests.formats.disks.make import FILES, contents, gzipped, patch, refusal, tarred

TAR = tarred()


def special(name, kind, size=0):
    info = tarfile.TarInfo(name)
    info.type, info.linkname, info.size = kind, "A.TXT", size
    return info


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(TAR, id="plain"),
        pytest.param(gzipped(TAR), id="gzip"),
        pytest.param(gzipped(TAR) + b"\x1a" * 50, id="padded"),
        pytest.param(gzipped(TAR[:700]) + gzipped(TAR[700:]), id="two streams"),
        pytest.param(TAR.rstrip(b"\0"), id="no end blocks"),
        pytest.param(tarred({f"./{name}": data for name, data in FILES.items()}), id="from ."),
    ],
)
def test_an_archive_is_read_despite_slips(data):
    assert tar.recognise(data)
    assert contents(tar.parse(data, "A.TGZ")) == FILES


@pytest.mark.parametrize("style", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_long_names_are_read_and_links_and_devices_left_out(style):
    kinds = [tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.CHRTYPE, tarfile.FIFOTYPE, tarfile.DIRTYPE]
    data = tarred({"é" * 99: b"x", "K\udc99LN": b"y", "._A": b""}, *(special("S", kind) for kind in kinds), style=style)
    assert contents(tar.parse(data, "A.TAR")) == {"é" * 99: b"x", "KÖLN": b"y"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gzipped(TAR)[:-9], "cut short"),
        (gzipped(TAR)[:-8] + bytes(8), "gzip archive is damaged"),
        (gzipped(b"only text"), "no tar archive"),
        (b"", "no tar archive"),
        (patch(TAR, 3584, b"?"), "offset 3584: this tar archive has a damaged header"),
        (TAR[:512] + TAR[512:3584] + special("N", tarfile.REGTYPE, -512).tobuf(tarfile.GNU_FORMAT), "damaged"),
        (special("L", tarfile.GNUTYPE_LONGNAME, 2**30).tobuf(), "limit of 64 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_named(data, cause):
    assert cause in str(refusal(tar.parse, data, "A.TGZ"))


def test_a_member_cut_short_spoils_itself_alone():
    volume = tar.parse(TAR[:4700], "A.TAR")
    assert volume.read("A.TXT") == FILES["A.TXT"]
    assert refusal(volume.read, "MAPS/DEEP/B.MAP").place == "offset 4700"


def test_another_gzip_file_is_not_recognised():
    assert not tar.recognise(gzipped(b"text " * 500))
