"""The icon in each system's format, drawn from our one SVG."""

import struct
from pathlib import Path

import resources

SVG = Path(str(resources.locate("icons/mtg-judge.svg")))
_ICO_SIZES = (16, 24, 32, 48, 64, 256)
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def draw(folder: Path) -> None:
    (folder / "icon.ico").write_bytes(_ico())
    (folder / "icon.icns").write_bytes(_icns())


def png(size: int) -> bytes:
    from PySide6.QtCore import QBuffer, QSize
    from PySide6.QtGui import QImageReader, QImageWriter

    reader, buffer = QImageReader(str(SVG)), QBuffer()
    reader.setScaledSize(QSize(size, size))
    if not QImageWriter(buffer, b"png").write(reader.read()):
        raise OSError(f"Qt could not draw {SVG}: {reader.errorString()}")
    return bytes(buffer.data().data())


def _ico() -> bytes:
    """Qt's own writers hold one size only. Both formats are a short table of PNGs."""
    table, images = struct.pack("<3H", 0, 1, len(_ICO_SIZES)), b""
    for size in _ICO_SIZES:
        image, offset = png(size), 6 + 16 * len(_ICO_SIZES) + len(images)
        table += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(image), offset)
        images += image
    return table + images


def _icns() -> bytes:
    def block(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(content)) + content

    return block(b"icns", b"".join(block(kind, png(size)) for kind, size in _ICNS_SIZES.items()))
