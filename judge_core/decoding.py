"""Reading a text file whose encoding nobody stated, as editors on any system save it."""

import codecs
import re
import unicodedata
from collections.abc import Callable

from judge_core.text import has_chinese

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE_BYTES = 20_000
_LINE_WITH_HIGH_BYTE = re.compile(rb"(?<![^\r\n])[^\r\n\x80-\xff]*+[\x80-\xff][^\r\n]*+")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


def decode_text(data: bytes) -> str:
    """The text, with no byte order mark and with LF line ends. Bytes that fit no encoding become U+FFFD."""
    text = _decode(data, _encoding_of(data)).lstrip("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes, encoding: str) -> str:
    return data.decode(encoding, "replace")


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:_SAMPLE_BYTES]
    if b"\0" in head.rstrip(b"\0")[:200]:
        return max(("utf-16-le", "utf-16-be"), key=lambda each: len(_decode(head, each).encode("ascii", "ignore")))
    if data.isascii():
        return "utf-8"
    sample = b"\n".join(_LINE_WITH_HIGH_BYTE.findall(data))[:_SAMPLE_BYTES]
    if _is_utf8(sample):
        return "utf-8"
    # On a tie the earlier wins.
    judges = {"cp1252": _western, "gb18030": _chinese, "cp950": _chinese, "cp437": _western}
    return max(judges, key=lambda each: _plausibility(_decode(sample, each), judges[each]))


def _is_utf8(sample: bytes) -> bool:
    """Valid, or so nearly valid that it must be UTF-8 which was cut or damaged."""
    text = _decode(sample, "utf-8")
    unusual = _NOT_ASCII.findall(text)
    # A few Chinese characters in GBK can be valid UTF-8 by chance, and then read as Greek, Hebrew and the like.
    if all("\u0180" <= character <= "\u07ff" for character in unusual) and not re.search("[A-Za-z]", text):
        return False
    return unusual.count("\ufffd") * 4 <= len(unusual)


def _plausibility(text: str, judge: Callable[[str, str, str], float]) -> float:
    padded = f" {text} "
    scores = [judge(*padded[found.start() - 1 : found.end() + 1]) for found in _NOT_ASCII.finditer(padded)]
    return sum(scores) / len(scores)


def _is_ascii_letter(character: str) -> bool:
    return character.isascii() and character.isalpha()


def _western(before: str, character: str, after: str) -> float:
    """How likely a character is in English text, from 0 to 1."""
    if character in "‘’“”®©™…•":
        return 1
    if character in "–—\xa0×":
        return 0.6 if before.isalpha() and after.isalpha() else 0.9
    is_accented = "À" <= character <= "ÿ" and character.isalpha()
    in_word = _is_ascii_letter(before) or _is_ascii_letter(after)
    return float(is_accented and in_word and not (character.isupper() and before.islower()))


def _chinese(before: str, character: str, after: str) -> float:
    """How likely a character is in a file saved on a Chinese system, from 0 to 1."""
    if not has_chinese(character):
        is_punctuation = unicodedata.category(character)[0] in "PZ" and not "\ufe10" <= character <= "\ufe6f"
        return float(is_punctuation or character <= "ÿ" or "！" <= character <= "～" or character in "™−∞")
    simplified, traditional = character.encode("gb2312", "ignore"), character.encode("big5", "ignore")
    # Both character sets list their frequent characters first.
    is_frequent = b"\xb0" <= simplified < b"\xd8" or b"\xa4" <= traditional < b"\xc7"
    score = 1.0 if is_frequent else 0.5 if simplified else 0.2
    return score / 2 if _is_ascii_letter(before) or _is_ascii_letter(after) else score
