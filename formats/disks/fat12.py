"""PC and Atari ST floppies, as plain dumps of their sectors (IMG, ST)."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple, Protocol

from construct import Array, Byte, Bytes, Int16ub, Int16ul, Int32ul, Padding, Struct

from formats.disks.volume import Damage, Entry, Volume, check_count, check_depth, damage_in, refuse, short_name

Boot = Struct(
    "jump" / Bytes(2),
    "maker" / Bytes(6),
    "serial" / Bytes(3),
    "sector_bytes" / Int16ul,
    "cluster_sectors" / Byte,
    "reserved" / Int16ul,
    "fats" / Byte,
    "root_entries" / Int16ul,
    "sectors" / Int16ul,
    "media" / Byte,
    "fat_sectors" / Int16ul,
    Padding(30),
    "system" / Bytes(8),
    Padding(448),
    "signature" / Bytes(2),
)
BootWords = Array(256, Int16ub)
DirectoryEntry = Struct(
    "stem" / Bytes(8), "suffix" / Bytes(3), "attributes" / Byte, Padding(14), "cluster" / Int16ul, "size" / Int32ul
)

SECTOR_BYTES = 512
_ENTRY_BYTES: int = DirectoryEntry.sizeof()
_FIRST_CLUSTER, _BAD_CLUSTER, _LAST_IN_CHAIN = 2, 0xFF7, 0xFF8
_MAX_CLUSTERS = 4086
_LABEL, _FOLDER, _LONG_NAME = 0x08, 0x10, 0x0F
_DELETED = 0xE5
_ST_BOOTS = 0x1234
_POWERS_OF_TWO = [2**power for power in range(14)]
# Without a parameter block DOS went by the FAT's first byte.
# Media byte and kilobytes: sectors a cluster, sectors a FAT, root entries.
_STANDARD_DISKS = {
    (0xFE, 160): (1, 1, 64),
    (0xFC, 180): (1, 2, 64),
    (0xFF, 320): (2, 1, 112),
    (0xFD, 360): (2, 2, 112),
    (0xF9, 720): (2, 3, 112),
    (0xF9, 1200): (1, 7, 224),
    (0xF0, 1440): (1, 9, 224),
}


class Image(Protocol):
    """A disk's sectors in a row, however its file stores them."""

    @property
    def size(self) -> int:
        """The disk's size in bytes."""

    def read(self, start: int, size: int) -> bytes:
        """Return exactly these bytes of the disk, or raise `Damage`."""

    def offset(self, start: int) -> int:
        """Return where a byte of the disk lies in the file."""


class _Dump(NamedTuple):
    """An `Image` whose file holds the sectors as they are."""

    data: bytes

    @property
    def size(self) -> int:
        return len(self.data)

    def read(self, start: int, size: int) -> bytes:
        if start + size > self.size:
            raise Damage(self.size, f"the disk image ends here, and sector {(start + size - 1) // 512} is missing")
        return self.data[start : start + size]

    def offset(self, start: int) -> int:
        return start


class _Layout(NamedTuple):
    """The offsets and sizes of a disk's parts, in bytes."""

    fat: int
    fat_size: int
    root: int
    root_size: int
    clusters: int
    cluster_size: int


def recognise(data: bytes) -> bool:
    """Tell whether the bytes have a sound parameter block, or else the size and the FAT of a standard disk."""
    try:
        layout = _stated_layout(_Dump(data))
    except Damage:
        return len(data) % 1024 == 0 and _standard_layout(_Dump(data), len(data) // 1024) is not None
    return len(data) >= layout.clusters


def resembles(data: bytes) -> bool:
    """Tell whether it has most of a FAT disk's parameter block, or the start of its FAT, as a damaged one does."""
    boot = Boot.parse(data[:SECTOR_BYTES].ljust(SECTOR_BYTES, b"\0"))
    faults = sum(not sound for _, sound, _ in _boot_fields(boot))
    fat_starts = [bytes([media, 255, 255]) for media, _ in _STANDARD_DISKS]
    return faults <= 1 or boot.system.startswith(b"FAT") or data[SECTOR_BYTES : SECTOR_BYTES + 3] in fat_starts


def parse(data: bytes, name: str) -> Volume:
    """Open a plain dump of a disk."""
    return read_image(_Dump(data), name)


def read_image(image: Image, name: str) -> Volume:
    """Open a disk by its parameter block, or by its media byte if it has none."""
    with damage_in(name):
        try:
            layout = _stated_layout(image)
        except Damage:
            standard = _standard_layout(image, None)
            if standard is None:
                raise
            layout = standard
        return Volume(name, _Disk(image, layout).files())


def is_atari(data: bytes) -> bool | None:
    """Tell whether a dump is of an ST's disk or a PC's. The two can read each other's, so for some it returns None."""
    if len(data) < SECTOR_BYTES:
        return None
    boot = Boot.parse(data)
    if sum(BootWords.parse(data)) & 0xFFFF == _ST_BOOTS:
        return True
    if boot.signature == b"\x55\xaa" or boot.system.startswith(b"FAT"):
        return False
    try:
        _stated_layout(_Dump(data))
    except Damage:
        # An ST cannot do without the parameter block.
        return False if recognise(data) else None
    has_8086_jump = boot.jump[0] in (0xE9, 0xEB)
    # A PC has the end of its maker's name where an ST has a random number.
    has_serial = any(byte and not 32 <= byte < 127 for byte in boot.serial)
    return True if has_serial or not has_8086_jump else None


def _layout(sector: int, cluster_sectors: int, reserved: int, fats: int, fat_sectors: int, entries: int) -> _Layout:
    root = (reserved + fats * fat_sectors) * sector
    root_size = entries * _ENTRY_BYTES
    clusters = root + -(-root_size // sector) * sector
    return _Layout(reserved * sector, fat_sectors * sector, root, root_size, clusters, cluster_sectors * sector)


def _boot_fields(boot: Any) -> tuple[tuple[int, bool, str], ...]:
    """Give each field of the parameter block: its offset, whether its value is possible, and what it claims."""
    return (
        (11, boot.sector_bytes in _POWERS_OF_TWO[7:], f"{boot.sector_bytes} bytes a sector"),
        (13, boot.cluster_sectors in _POWERS_OF_TWO, f"{boot.cluster_sectors} sectors a cluster"),
        (14, boot.reserved <= 64, f"{boot.reserved} reserved sectors"),
        (16, boot.fats in (1, 2), f"{boot.fats} FATs"),
        (17, 0 < boot.root_entries <= 4096, f"{boot.root_entries} root entries"),
        (22, 0 < boot.fat_sectors <= 48, f"{boot.fat_sectors} sectors a FAT"),
    )


def _stated_layout(image: Image) -> _Layout:
    boot = Boot.parse(image.read(0, SECTOR_BYTES))
    for at, sound, claim in _boot_fields(boot):
        if not sound:
            raise Damage(image.offset(at), f"this is no FAT12 disk, or a damaged one: its boot sector gives {claim}")
    reserved = boot.reserved or 1
    layout = _layout(boot.sector_bytes, boot.cluster_sectors, reserved, boot.fats, boot.fat_sectors, boot.root_entries)
    size = min(image.size, boot.sectors * boot.sector_bytes or image.size)
    if (size - layout.clusters) // layout.cluster_size > _MAX_CLUSTERS:
        raise Damage(image.offset(19), "this disk has too many clusters for FAT12, and FAT16 is not read")
    return layout


def _standard_layout(image: Image, kilobytes: int | None) -> _Layout | None:
    """Return the layout that the media byte stands for; with `kilobytes`, only on a disk of just that size."""
    if image.size < 2 * SECTOR_BYTES:
        return None
    start = image.read(SECTOR_BYTES, 3)
    sizes = [size for media, size in _STANDARD_DISKS if start == bytes([media, 255, 255]) and kilobytes in (None, size)]
    if not sizes:
        return None
    nearest = min(sizes, key=lambda size: abs(size * 1024 - image.size))
    cluster_sectors, fat_sectors, entries = _STANDARD_DISKS[start[0], nearest]
    # An ST's FATs are larger under the same media byte, and such a disk would seem empty.
    second_fat = (1 + fat_sectors) * SECTOR_BYTES
    if second_fat + len(start) > image.size or image.read(second_fat, len(start)) != start:
        return None
    return _layout(SECTOR_BYTES, cluster_sectors, 1, 2, fat_sectors, entries)


class _Loop(Damage):
    """A chain or a folder that leads back into itself."""


class _Disk:
    """The FAT and the directories of a disk."""

    def __init__(self, image: Image, layout: _Layout) -> None:
        self._image = image
        self._layout = layout
        self._fat = image.read(layout.fat, layout.fat_size)
        self._cluster_numbers = range(_FIRST_CLUSTER, min(_BAD_CLUSTER, len(self._fat) * 2 // 3))
        self._folder_clusters: set[int] = set()
        self._count = 0

    def files(self) -> Iterator[Entry]:
        return self._walk("", self._entries([self._layout.root], self._layout.root_size))

    def _walk(self, folder: str, entries: list[tuple[int, Any]]) -> Iterator[Entry]:
        for offset, entry in entries:
            # $05 stands for a first letter $E5, which would mean "deleted".
            stem = b"\xe5" + entry.stem[1:] if entry.stem[0] == 5 else entry.stem
            name = folder + short_name(stem, entry.suffix)
            if not entry.attributes & _FOLDER:
                yield Entry(name, entry.size, offset, partial(self._read, entry.cluster, entry.size, offset))
                continue
            check_depth(name.count("/") + 1, offset)
            try:
                inside = self._folder(entry.cluster, offset)
            except _Loop:
                raise
            except Damage as damage:
                check_count(self._count, offset)
                cause = f"this folder cannot be read: {damage.cause}"
                yield Entry(name, 0, offset, partial(refuse, damage.offset, cause))
            else:
                yield from self._walk(f"{name}/", inside)

    def _folder(self, first: int, offset: int) -> list[tuple[int, Any]]:
        chain = self._chain(first, offset, 1)
        if not self._folder_clusters.isdisjoint(chain):
            raise _Loop(offset, "the folders loop: this one's clusters belong to another")
        self._folder_clusters.update(chain)
        return self._entries([self._start(cluster) for cluster in chain], self._layout.cluster_size)

    def _entries(self, starts: list[int], size: int) -> list[tuple[int, Any]]:
        """List the files and folders of a directory that lies in pieces of one size, each with its offset."""
        found = []
        from_a_mac = False
        for at in (at for start in starts for at in range(start, start + size, _ENTRY_BYTES)):
            raw = self._image.read(at, _ENTRY_BYTES)
            if raw[0] == 0:
                break
            if raw[0] != _DELETED and not raw[11] & _LABEL and raw[:11].rstrip(b" \0") not in (b".", b".."):
                self._count += 1
                check_count(self._count, self._image.offset(at))
                if not from_a_mac:
                    found.append((self._image.offset(at), DirectoryEntry.parse(raw)))
            # Only the long name, whose start stands just before the entry, shows the Mac's "._".
            from_a_mac = raw[11] == _LONG_NAME and raw[:5] in (b"\x01.\0_\0", b"\x41.\0_\0")
        return found

    def _chain(self, cluster: int, offset: int, needed: int) -> list[int]:
        """Follow a cluster chain to its end. Any value may end it once it has the clusters that are needed."""
        chain: dict[int, None] = {}
        while cluster in self._cluster_numbers:
            if cluster in chain:
                raise _Loop(offset, f"a cluster chain loops back to cluster {cluster}")
            chain[cluster] = None
            at = cluster * 3 // 2
            offset = self._image.offset(self._layout.fat + at)
            word = int.from_bytes(self._fat[at : at + 2], "little")
            cluster = word >> 4 if cluster % 2 else word & 0xFFF
        if len(chain) < needed:
            how = "ends" if cluster >= _LAST_IN_CHAIN else f"leads to the unusable cluster {cluster}"
            raise Damage(offset, f"its cluster chain {how} after {len(chain)} of {needed} clusters")
        return list(chain)

    def _read(self, first: int, size: int, offset: int) -> bytes:
        step = self._layout.cluster_size
        chain = self._chain(first, offset, -(-size // step)) if size else []
        pieces = zip(chain, range(size, 0, -step), strict=False)
        return b"".join(self._image.read(self._start(cluster), min(step, left)) for cluster, left in pieces)

    def _start(self, cluster: int) -> int:
        return self._layout.clusters + (cluster - _FIRST_CLUSTER) * self._layout.cluster_size
