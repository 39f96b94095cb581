"""The smallest OLE containers and binary Word files that readers accept."""

import struct

_SECTOR = 512
_STREAM = 4096  # shorter streams would need the container's second, small-sector file system
_END, _FREE = 0xFFFFFFFE, 0xFFFFFFFF


def container(streams):
    """Up to three streams. Sector 0 is the allocation table, and sector 1 the directory."""
    length = _STREAM // _SECTOR
    table, directory = [0xFFFFFFFD, _END], _entry("Root Entry", 5, _FREE, 1, _END, 0)
    names = sorted(streams, key=lambda name: (len(name), name.upper()))
    for number, name in enumerate(names, 1):
        start = len(table)
        table += [*range(start + 1, start + length), _END]
        directory += _entry(name, 2, number + 1 if number < len(names) else _FREE, _FREE, start, _STREAM)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H6x10I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, _STREAM, _END, 0, _END, 0, 0
    )
    sectors = [header.ljust(_SECTOR, b"\xff"), struct.pack(f"<{len(table)}I", *table).ljust(_SECTOR, b"\xff")]
    return b"".join(
        [*sectors, directory.ljust(_SECTOR, b"\0"), *(streams[name].ljust(_STREAM, b"\0") for name in names)]
    )


def _entry(name, kind, sibling, child, start, size):
    encoded = (name + "\0").encode("utf-16-le")
    return struct.pack("<64sH2B3I36xIQ", encoded, len(encoded), kind, 1, _FREE, sibling, child, start, size)


def word_97(text, encrypted=False):
    """A header, the text as one piece at offset 1024, and the piece table that points to it."""
    pieces = struct.pack("<BI2IHIH", 2, 16, 0, len(text), 0, 1024, 0)
    header = bytearray(1024)
    struct.pack_into("<2H6xH", header, 0, 0xA5EC, 0xC1, 0x100 * encrypted)
    for offset, value in {0x20: 14, 0x3E: 22, 0x4C: len(text), 0x98: 93, 0x1A6: len(pieces)}.items():
        struct.pack_into("<H", header, offset, value)
    return container({"WordDocument": bytes(header) + text.encode("utf-16-le"), "0Table": pieces})
