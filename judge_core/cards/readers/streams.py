"""Reading a file's content whatever it is compressed with, within a limit, with one kind of error."""

import bz2
import codecs
import gzip
import io
import lzma
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import ijson

from judge_core.errors import InputError
from judge_core.i18n import msg

MEGABYTE = 1 << 20
MAX_EXPANDED = 3072 * MEGABYTE
# Card data shrinks to a twentieth at best, so a small file need not be read to the limit to be refused.
_MAX_RATIO = 200
_ALWAYS_ALLOWED = 256 * MEGABYTE
_MAX_LINE = 4 * MEGABYTE
_DAMAGE = (EOFError, lzma.LZMAError, zlib.error, tarfile.TarError, ijson.JSONError, RecursionError)
# What reading a field of valid JSON raises when the field has the wrong shape.
WRONG_SHAPE = (ValueError, TypeError, LookupError, AttributeError)


class _Limited(io.RawIOBase):
    def __init__(self, content: io.BufferedIOBase, limit: int, name: str) -> None:
        self._content, self._limit, self._name = content, limit, name
        self._count = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._content.readinto1(buffer)
        self._count += count
        if self._count > self._limit:
            megabytes = self._limit // MEGABYTE
            raise InputError(msg("{name} expands past the limit of {size} MB.", name=self._name, size=megabytes))
        return count


def _decompressed(file: io.BufferedReader) -> io.BufferedIOBase:
    magic = file.peek(6)
    if magic.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=file)
    if magic.startswith(b"\xfd7zXZ\x00"):
        return lzma.LZMAFile(file)
    return bz2.BZ2File(file) if magic.startswith(b"BZh") else file


@contextmanager
def open_content(path: Path, name: str) -> Iterator[io.BufferedReader]:
    """The decompressed bytes. Any sign of damage while they are read or parsed becomes an InputError."""
    limit = min(MAX_EXPANDED, max(_ALWAYS_ALLOWED, path.stat().st_size * _MAX_RATIO))
    with path.open("rb") as file:
        try:
            content: io.BufferedReader = io.BufferedReader(_Limited(_decompressed(file), limit, name), 1 << 16)
            if content.peek(3).startswith(codecs.BOM_UTF8):
                content.read(3)
            yield content
        except (*_DAMAGE, *WRONG_SHAPE, OSError) as error:
            # The gzip and bz2 modules report damage as an OSError that has no number.
            if isinstance(error, OSError) and error.errno:
                raise
            raise InputError(msg("{name} is card data, but it is cut short or damaged.", name=name)) from error


def lines(content: BinaryIO | io.BufferedReader) -> Iterator[bytes]:
    """The lines that are not blank. Only a line feed ends one: card texts hold other separators."""
    while line := content.readline(_MAX_LINE):
        if stripped := line.strip():
            yield stripped


def drain(content: io.BufferedReader) -> None:
    """Read to the end, where a compressed file's checksum is."""
    while content.read(MEGABYTE):
        pass
