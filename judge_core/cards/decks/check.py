"""Checking a decklist against a format. It reports, and gives no penalty."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date

from judge_core.cards.decks.commander import can_command, chooses_a_color
from judge_core.cards.decks.model import Board, CardSource, Decklist, DeckReport, Finding, deck_data, total
from judge_core.cards.decks.reading import read_decklist
from judge_core.cards.decks.sheet import lay_out
from judge_core.cards.legality import Format, Legality, formats, legality
from judge_core.cards.model import Card, NameStatus
from judge_core.cards.numerals import NUMBER_WORDS
from judge_core.errors import InputError
from judge_core.i18n import Message, msg

_OWN_LIMIT = re.compile(r"A deck can have (?:any number of|up to (\w+)|only (\w+)) cards? named")


def deck_formats() -> list[Format]:
    return [each for each in formats() if each.deck]


def check_deck(
    text: str, format: Format, cards: CardSource, data_date: date | None, choices: Mapping[str, str] | None = None
) -> DeckReport:
    """`choices` gives the English name that the judge picked for a typed one. Raises InputError for no list."""
    if format.deck is None:
        raise InputError(msg("Decks cannot be checked for {format}.", format=format.name.pick()))
    decklist = read_decklist(text, format.deck, cards, choices or {})
    check = _Check(decklist, format, data_date)
    notes = decklist.notes
    if decklist.on(Board.COMPANION):
        notes += (msg("A companion's own condition is not checked."),)
    findings = (*check.names(), *check.sizes(), *check.cards(), *check.commanders())
    return DeckReport(
        decklist.title, format, check.main, check.sideboard, findings, notes, lay_out(decklist), data_date
    )


def copy_limit(card: Card, usual: int) -> int | None:
    """None where any number is allowed."""
    front = card.faces[0]
    if "Basic" in front.type_line.split():
        return None
    if own := _OWN_LIMIT.search(front.oracle_text):
        word = own[1] or own[2]
        return NUMBER_WORDS.index(word) if word in NUMBER_WORDS else None
    return usual


class _Check:
    def __init__(self, decklist: Decklist, format: Format, data_date: date | None) -> None:
        self._list, self._format, self._date = decklist, format, data_date
        self._rules = deck_data()["rules"][format.deck]
        self._is_commander = format.deck == "commander"
        self.main = total(decklist.on(Board.MAIN, Board.COMMANDER))
        self.sideboard = total(decklist.on(Board.SIDEBOARD, Board.COMPANION))
        self._cards = {entry.card.name: entry.card for entry in decklist.entries if entry.card}

    def names(self) -> Iterator[Finding]:
        for entry in {entry.typed: entry for entry in self._list.entries if entry.card is None}.values():
            if entry.resolution.status is NameStatus.AMBIGUOUS:
                code = "ambiguous_card"
                text = msg("Line {line}: “{typed}” fits several cards.", line=entry.line, typed=entry.typed)
            else:
                code = "unknown_card"
                text = msg("Line {line}: no card is named “{typed}”.", line=entry.line, typed=entry.typed)
            yield Finding(code, entry.typed, text, deck_data()["names_ref"], self._date, entry.resolution.candidates)

    def sizes(self) -> Iterator[Finding]:
        size, most = self._rules["cards"], self._rules.get("sideboard")
        if self.main < size:
            text = msg("The deck has {count} cards, and needs {size}.", count=self.main, size=size)
            yield self._finding("too_few_cards", None, text, self._rules["cards_ref"])
        elif self._is_commander and self.main > size:
            text = msg("The deck has {count} cards, and must have exactly {size}.", count=self.main, size=size)
            yield self._finding("too_many_cards", None, text, self._rules["cards_ref"])
        # In Commander a companion waits outside the game, although there is no sideboard.
        aside = self.sideboard - (self._is_commander and self._has_companion())
        if most is not None and aside > most:
            text = msg("The sideboard has {count} cards, and may have {most}.", count=aside, most=most)
            yield self._finding("sideboard_too_large", None, text, self._rules["sideboard_ref"])

    def cards(self) -> Iterator[Finding]:
        if "copies" not in self._rules:
            return
        counts: Counter[str | None] = Counter()
        for entry in self._list.entries:
            counts[entry.resolution.name] += entry.count
        for name, card in self._cards.items():
            yield from self._legality(card, counts[name])
            limit = copy_limit(card, self._rules["copies"])
            if limit is not None and counts[name] > limit:
                text = msg(
                    "{card}: {count} copies, and the limit is {most}.", card=name, count=counts[name], most=limit
                )
                yield self._finding("too_many_copies", card, text, self._rules["copies_ref"])

    def commanders(self) -> Iterator[Finding]:
        if not self._is_commander:
            return
        listed = self._list.on(Board.COMMANDER)
        commanders = [entry.card for entry in listed if entry.card]
        if not listed:
            text = msg("No commander is marked, so colour identity is not checked. Put it under a line “Commander”.")
            yield self._finding("no_commander", None, text, self._rules["commander_ref"])
        elif len(commanders) == len(listed):
            if not can_command(commanders):
                text = msg("{card} cannot be the commander.", card=" + ".join(card.name for card in commanders))
                yield self._finding("invalid_commander", commanders[0], text, self._rules["commander_ref"])
            yield from self._identities(commanders)

    def _identities(self, commanders: list[Card]) -> Iterator[Finding]:
        ref = self._rules["identity_ref"]
        for card in self._cards.values():
            if card.color_identity is None:
                text = msg("The data does not give the colour identity of {card}.", card=card.name)
                yield self._finding("no_legality_data", card, text, ref)
        if any(card.color_identity is None for card in commanders):
            return
        allowed = {color for card in commanders for color in card.color_identity or ()}
        others = Counter(
            each for card in self._cards.values() for each in card.color_identity or () if each not in allowed
        )
        allowed |= {color for color, _ in others.most_common(sum(map(chooses_a_color, commanders)))}
        for card in self._cards.values():
            if outside := "".join(f"{{{each}}}" for each in card.color_identity or () if each not in allowed):
                text = msg(
                    "{card} has {colors}, outside the commander's colour identity.", card=card.name, colors=outside
                )
                yield self._finding("color_identity", card, text, ref)

    def _legality(self, card: Card, count: int) -> Iterator[Finding]:
        name, format, ref = card.name, self._format.name.pick(), self._format.ref or deck_data()["legality_ref"]
        match legality(card, self._format):
            case Legality.BANNED:
                yield self._finding(
                    "banned", card, msg("{card} is on the banned list of {format}.", card=name, format=format), ref
                )
            case Legality.NOT_LEGAL:
                yield self._finding(
                    "not_legal", card, msg("{card} is not in the card pool of {format}.", card=name, format=format), ref
                )
            case Legality.NO_DATA:
                text = msg("The data does not say whether {card} is legal in {format}.", card=name, format=format)
                yield self._finding("no_legality_data", card, text, ref)
            case Legality.RESTRICTED if count > 1:
                text = msg("{card} is restricted to one copy, and the list has {count}.", card=name, count=count)
                yield self._finding("restricted", card, text, deck_data()["legality_ref"])

    def _has_companion(self) -> bool:
        aside = self._list.on(Board.SIDEBOARD, Board.COMPANION)
        return any("Companion —" in entry.card.faces[0].oracle_text for entry in aside if entry.card)

    def _finding(self, code: str, card: Card | None, text: Message, ref: str) -> Finding:
        return Finding(code, card.name if card else None, text, ref, (card.as_of if card else None) or self._date)
