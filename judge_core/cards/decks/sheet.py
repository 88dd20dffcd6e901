"""A list laid out as a judge lays out the cards: by board, then type, then cost, then name."""

from collections import Counter, defaultdict

from judge_core.cards.decks.model import Board, Decklist, Listed, SheetGroup, SheetRow, deck_data
from judge_core.i18n import Bilingual


def lay_out(decklist: Decklist) -> tuple[SheetGroup, ...]:
    titles = deck_data()["piles"]
    piles: dict[tuple[Board, str], list[Listed]] = defaultdict(list)
    for entry in decklist.entries:
        piles[entry.board, _pile(entry) if entry.board is Board.MAIN else entry.board].append(entry)
    return tuple(
        SheetGroup(board, Bilingual(*title), _rows(piles[board, pile]))
        for board in Board
        for pile, title in titles.items()
        if (board, pile) in piles
    )


def _pile(entry: Listed) -> str:
    if entry.card is None:
        return "unread"
    types = entry.card.faces[0].type_line.partition("—")[0].lower().split()
    return "land" if "land" in types else next((pile for pile in deck_data()["piles"] if pile in types), "other")


def _rows(entries: list[Listed]) -> tuple[SheetRow, ...]:
    counts: Counter[str] = Counter()
    for entry in entries:
        counts[entry.resolution.name or entry.typed] += entry.count
    cards = {entry.card.name: entry.card for entry in entries if entry.card}
    rows = []
    for name, count in counts.items():
        card = cards.get(name)
        rows.append(SheetRow(count, name, card.chinese_name if card else None, card))
    return tuple(sorted(rows, key=lambda row: (not row.card, (row.card and row.card.mana_value) or 0, row.name)))
