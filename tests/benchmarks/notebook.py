"""A full notebook: the start beside that of an empty one, and the event's tools in use."""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from tests.benchmarks.harness import Bench, Measurement, timings_ms
from tests.benchmarks.window import SEARCHED_WINDOW, Driver, python_at

_QUESTIONS = 10_000
_PENALTIES = 1000
_STARTS = 7
_NOISE = 1.15
_ASKED = "死触和践踏怎么一起算？"
_DECK = "4 Lightning Bolt\n4 克撒传\n2 Jace\n4 Counterspel\n4 Murktide Regent\n42 山脉\n\n3 Pyroblast"


def measure(bench: Bench) -> Iterator[Measurement]:
    homes = [bench.scratch / name for name in ("empty-notebook", "full-notebook")]
    for home in homes:
        shutil.copytree(bench.home, home, ignore=shutil.ignore_patterns("notebook"))
    empty, full = (python_at(home, bench) for home in homes)
    full("-m", "desktop", "ask", "--no-model", _ASKED)
    _fill(homes[1] / "notebook" / "notebook.sqlite")
    # In turn, so that a busy moment falls on both.
    starts = timings_ms(lambda run: run("-c", SEARCHED_WINDOW), [empty, full] * _STARTS)
    without, with_all = min(starts[::2]) / 1000, min(starts[1::2]) / 1000
    yield Measurement("Start with 10,000 saved questions", with_all, "s", without * _NOISE, "with none", without)
    few, many = (json.loads(run("-m", __name__).stdout) for run in (empty, full))
    for name, limit in (
        ("List 10,000 saved questions", None),
        ("Search 10,000 saved questions", None),
        ("Longest UI stall in the event's tools", 50),
    ):
        yield Measurement(name, many[name], "ms", limit, "with an empty notebook", few[name])


def _fill(path: Path) -> None:
    """Copy the one real answer, in one transaction."""
    numbers = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)"
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            f"{numbers} INSERT INTO questions SELECT id || n, asked_at, question || n, answer, follows, sources,"
            " citations, folded || ' ' || n FROM questions, numbers",
            (_QUESTIONS - 1,),
        )
        connection.execute(
            f"{numbers} INSERT INTO results SELECT id || n, zipped_json FROM results, numbers", (_QUESTIONS - 1,)
        )
        connection.execute(
            f"{numbers} INSERT INTO penalties SELECT NULL, '', 1, n % 9, n, '牌手' || (n % 300), 'Slow Play',"
            " 'IPG 3.3', 'Warning', 0, '', NULL FROM numbers",
            (_PENALTIES,),
        )


def _use_the_tools():
    driver = Driver()
    window = driver.app.window

    def do(step, *arguments):
        step(*arguments)
        driver.settle()

    def log():
        driver.open("page:log")
        form = window.centre.current().form
        do(form.infraction.setText, "3.3")
        for name in ("牌", "牌手", "牌手1", "牌手1x"):
            do(form.player.setText, name)

    def check_a_deck():
        driver.open("page:deck")
        do(window.centre.current().list.list_given.emit, _DECK)

    (listing,) = timings_ms(partial(do, window.side.open_tab), ["notebook"])
    search = partial(do, window.side.open_tab("notebook").box.setText)
    searching = max(timings_ms(search, ["践踏", "死触 9999", "nothing"]))
    stall = driver.longest_stall(partial(search, ""), partial(driver.open, "page:penalties"), log, check_a_deck)
    window.close()
    driver.app.close()
    return {
        "List 10,000 saved questions": listing,
        "Search 10,000 saved questions": searching,
        "Longest UI stall in the event's tools": stall,
    }


if __name__ == "__main__":
    print(json.dumps(_use_the_tools()))
