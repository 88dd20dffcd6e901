"""A rule's text with what never affects its meaning taken out: typography, rule numbers and pointers."""

import re
import sys
from functools import lru_cache

_CACHED = 16_384  # Every wording of every edition, several times over.
_TYPOGRAPHY = str.maketrans("‘’“”–—−", "''\"\"---", "®™")
_SPELT_OUT_SIGN = re.compile(r"\((?:[Rr]|TM|tm)\)")
# 702.19b, the "c" of 601.2a-c, and the 510 of "rule 510".
_NUMBER = re.compile(
    r"(?=\d)(?:\d{3}\.\d+[a-z]{0,2}(?:-[a-z]{1,2}\b|-\d{1,2}\b)?|\d{3}(?=, \")|(?<=[Ss]ection )\d\b"
    r"|(?:(?<=[Rr]ule )|(?<=[Rr]ules )|(?<=规则))\d{3}(?!\.?\d))"
)
_CITATION = (
    r"(?:also )?(?:rules? |section )?#"
    r'(?:(?:,? and |,? or |, |-)(?:also )?(?:see )?(?:rules? |section )?#|,? "[^"]*")*'
)
_POINTER = re.compile(
    rf"(?i)(?:for (?:more |further )?(?:information|details)[^.#]*, )?\bsee {_CITATION}"
    rf"(?:,? and {_CITATION})*(?:,? for (?:more |further )?(?:information|details)[^.)]*)?"
)
_WORD = re.compile(r"\{[^{}]*\}|[+-]\w+/[+-]\w+|\w+(?:'t)?|[#∞]")


@lru_cache(_CACHED)
def plain(text: str) -> str:
    """With plain quotes and dashes, which differ with the way that a file was exported."""
    return " ".join(_SPELT_OUT_SIGN.sub("", text).translate(_TYPOGRAPHY).split())


@lru_cache(_CACHED)
def without_numbers(text: str) -> str:
    return _NUMBER.sub("#", plain(text))


@lru_cache(_CACHED)
def words_of(text: str) -> tuple[str, ...]:
    """In lower case, with no punctuation and no "See rule …"."""
    return tuple(map(sys.intern, _WORD.findall(_POINTER.sub(" ", without_numbers(text)).lower())))
