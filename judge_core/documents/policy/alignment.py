"""Finds the official paragraph that each piece of a translation renders, by the English printed beside it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rapidfuzz.distance import LCSseq

from judge_core.documents.model import ParagraphKind
from judge_core.documents.policy.model import Block
from judge_core.documents.policy.shapes import LABEL
from judge_core.i18n import Bilingual
from judge_core.text import HAN, fold

_HAN = re.compile(f"[{HAN}]")
_LEAST_LIKENESS = 0.6
_SHORT = 8  # Words. Names and headings are this short, and one word tells two of them apart.
_SHORT_LIKENESS = 0.8


@dataclass(slots=True)
class Rendering:
    """What a translation holds for one official paragraph, which it may split around commentary."""

    english: list[str] = field(default_factory=list)
    chinese: list[str] = field(default_factory=list)
    commentary: list[Bilingual] = field(default_factory=list)


@dataclass(slots=True)
class _Piece:
    en: str
    zh: str
    kind: ParagraphKind
    is_commentary: bool
    official: int | None = None


def words(text: str) -> list[str]:
    """A text's words without its label, case, punctuation and spacing, which copies do not keep."""
    label = LABEL.match(text)
    return re.findall(r"[a-z]+|\d+", fold(re.sub(r"[™®'’]|https?://\S+", "", text[label.end() if label else 0 :])))


def align(official: Sequence[Block], translated: Sequence[Block]) -> list[Rendering]:
    """A rendering for each official paragraph, empty where the translation has none."""
    pieces = [_piece(block) for block in translated]
    _locate([piece for piece in pieces if piece.en and not piece.is_commentary], official)
    renderings = [Rendering() for _ in official]
    current = 0
    for piece in _with_chinese(pieces) if official else ():
        if piece.official is not None:
            current = piece.official
            if piece.zh:
                renderings[current].english.append(piece.en)
                renderings[current].chinese.append(piece.zh)
        elif piece.is_commentary:
            _add_note(renderings[current].commentary, piece)
    return renderings


def _piece(block: Block) -> _Piece:
    """Headings and short items hold both languages on one line, the English first."""
    first = _HAN.search(block.text)
    if first is None:
        return _Piece(block.text, "", block.kind, block.is_commentary)
    english = block.text[: first.start()].rstrip("（“《【")
    ends_english = english.endswith((" ", ".", ")", "™", "®")) or block.kind is ParagraphKind.ITEM
    if block.is_commentary or not ends_english or not re.search("[A-Za-z][a-z]{2}|[A-Z]{5}", english):
        return _Piece("", block.text, block.kind, block.is_commentary)
    # A number after the last space opens the Chinese, as in the name of a core set.
    english = re.sub(r"(?<= )\d+$", "", english)
    return _Piece(english.strip(), block.text[len(english) :].strip(), block.kind, False)


def _locate(pieces: list[_Piece], official: Sequence[Block]) -> None:
    targets = [words(block.text) for block in official]
    taken: dict[int, int] = {}  # How many words of each paragraph are accounted for.
    likenesses = [[_likeness(own, target) for target in targets] for own in (words(piece.en) for piece in pieces)]
    # Exact copies choose first, so that a note which quotes a rule cannot take its place.
    for least in (0.97, _LEAST_LIKENESS):
        previous = 0
        for piece, scores in zip(pieces, likenesses, strict=True):
            own = len(words(piece.en))
            if piece.official is None:
                free = [
                    position
                    for position, score in enumerate(scores)
                    if score >= least and taken.get(position, 0) + own * score * 0.7 <= len(targets[position])
                ]
                if not free:
                    continue
                piece.official = max(free, key=lambda at: (round(scores[at], 1), at >= previous, -abs(at - previous)))
                taken[piece.official] = taken.get(piece.official, 0) + round(own * scores[piece.official])
            previous = piece.official


def _likeness(own: list[str], target: list[str]) -> float:
    """How much of a piece is found in a paragraph, in order and close together."""
    if not own or not target:
        return 0
    if "".join(own) == "".join(target):
        return 1.1
    if len(own) < _SHORT:
        if len(own) >= 3 and len(target) >= len(own) + _SHORT / 2 and " ".join(own) in " ".join(target):
            return 0.9
        score = 2 * LCSseq.similarity(own, target) / (len(own) + len(target))
        return score if score >= _SHORT_LIKENESS else 0
    span = len(own) * 3 // 2
    starts = range(0, max(len(target) - len(own), 0) + 1, 2)
    return max(LCSseq.similarity(own, target[start : start + span]) for start in starts) / len(own)


def _with_chinese(pieces: list[_Piece]) -> list[_Piece]:
    """Gives each Chinese line to the English that waits for it, and marks commentary that lost its `>`."""
    result: list[_Piece] = []
    waiting: list[_Piece] = []
    for position, piece in enumerate(pieces):
        if piece.is_commentary:
            result.append(piece)
        elif piece.en:
            piece.is_commentary = piece.official is None and _reads_as_commentary(pieces, position)
            if not piece.zh:
                waiting = _still_waiting(waiting, piece, follows_note=bool(result) and result[-1].is_commentary)
            result.append(piece)
        elif waiting:
            waiting.pop(0).zh = piece.zh
        else:
            piece.is_commentary = True
            result.append(piece)
    return result


def _still_waiting(waiting: list[_Piece], piece: _Piece, follows_note: bool) -> list[_Piece]:
    if follows_note:
        return waiting if piece.is_commentary and waiting else [piece]
    return [*waiting, piece]


def _reads_as_commentary(pieces: list[_Piece], position: int) -> bool:
    """Unmatched prose is commentary or repealed policy. Policy is followed by its Chinese, or is an item."""
    piece = pieces[position]
    return piece.kind is ParagraphKind.TEXT and not piece.zh


def _add_note(notes: list[Bilingual], piece: _Piece) -> None:
    """A note is a run of English paragraphs and then their Chinese."""
    bullet = "• " if piece.kind is ParagraphKind.ITEM else ""
    en, zh = (bullet + text if text else "" for text in (piece.en, piece.zh))
    if notes and not (en and notes[-1].zh):
        last = notes.pop()
        en, zh = f"{last.en}\n{en}".strip(), f"{last.zh or ''}\n{zh}".strip()
    notes.append(Bilingual(en, zh or None))
