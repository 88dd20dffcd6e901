"""Going online for one card, which happens only when the judge asks. These run in a slow job."""

from collections.abc import Sequence
from dataclasses import dataclass

from index.library import InstalledLibrary
from PySide6.QtGui import QImage

from desktop.notebook.settings import Settings
from judge_core.cards.model import Card, Ruling


@dataclass(frozen=True, slots=True)
class Fetched:
    card: Card
    rulings: Sequence[Ruling] | None
    picture: QImage | None


def fetch_card(settings: Settings, library: InstalledLibrary, name: str) -> Fetched:
    pass


def look_up_name(settings: Settings, typed: str) -> Sequence[str]:
    pass
