"""Tables and columns in extracted text. A table comes out as a line a row, with tabs between its cells."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from judge_core.documents.policy.model import conventions
from judge_core.documents.policy.shapes import BULLET, LABEL, squeeze

_CELL = re.compile(r"(?:• +)?\S+(?: \S+)*")
_SECOND_COLUMN = re.compile(rf"(?<=^.{{40}}).*?  ({BULLET})")
_WIDEST_CELL = 60


def unfold_columns(page: list[str]) -> list[str]:
    """A page that kept its layout, with each list that is printed in two columns put into one."""
    lines: list[str] = []
    right: list[str] = []
    for position, line in enumerate(page):
        column = _nearest_second_column(page, position)
        if column is not None and not line[column - 2 : column].strip():
            if line[:column].strip():
                lines.append(line[:column].rstrip())
            if line[column:].strip():
                right.append(line[column:])
        else:
            lines += [*right, line]
            right = []
    return lines + right


def _nearest_second_column(page: list[str], position: int) -> int | None:
    """Where the right-hand list starts, if this line is beside it or goes on with the left-hand one."""
    for line in reversed(page[: position + 1]):
        if found := _SECOND_COLUMN.search(line):
            return found.start(1)
        if line.strip() and not line.startswith(("  ", BULLET)):
            break
    return None


def read_aligned_tables(lines: list[str]) -> list[str]:
    """Text that kept its layout, with every table read from where its words stand."""
    result: list[str] = []
    for could_be_rows, group in groupby(lines, key=_could_be_row):
        run = list(group)
        spread = [position for position, line in enumerate(run) if len(_cells(line)) > 1]
        if not could_be_rows or len(spread) < 3:
            result += run
            continue
        start, end = spread[0], spread[-1] + 1
        while start and run[start - 1].startswith("  "):
            start -= 1
        while end < len(run) and run[end].startswith("  "):
            end += 1
        result += [*run[:start], *_aligned_rows(run[start:end]), *run[end:]]
    return result


def _cells(line: str) -> list[re.Match[str]]:
    return list(_CELL.finditer(line))


def _could_be_row(line: str) -> bool:
    cells = _cells(line)
    is_numbered = bool(cells) and LABEL.match(f"{cells[0][0]} x") is not None
    return not is_numbered and "\t" not in line and all(len(cell[0]) <= _WIDEST_CELL for cell in cells)


def _aligned_rows(lines: list[str]) -> list[str]:
    columns = _columns(lines)
    grid = [[""] * len(columns) for _ in lines]
    for row, line in zip(grid, lines, strict=True):
        for cell in _cells(line):
            overlaps = [min(end, cell.end()) - max(start, cell.start()) for start, end in columns]
            row[overlaps.index(max(overlaps))] += f" {cell[0]}"
    # Cells are centred on their row, so the column that never wraps has a line for each row.
    key = min(range(len(columns)), key=lambda column: sum(bool(row[column]) for row in grid))
    anchors = [position for position, row in enumerate(grid) if row[key]]
    rows: dict[int, list[str]] = {anchor: [""] * len(columns) for anchor in anchors}
    owners: dict[int, int] = {}
    for position, row in enumerate(grid):
        # Midway between two rows, a line belongs to the one that reaches as far the other way.
        nearest = min(anchors, key=lambda at: (abs(at - position), owners.get(2 * at - position) != at, -at))
        if any(row):
            owners[position] = nearest
        rows[nearest] = [before + cell for before, cell in zip(rows[nearest], row, strict=True)]
    return ["\t".join(map(squeeze, row)) for row in rows.values()]


def _columns(lines: list[str]) -> list[tuple[int, int]]:
    spans = sorted(cell.span() for cells in map(_cells, lines) if len(cells) > 1 for cell in cells)
    columns = [spans[0]]
    for start, end in spans[1:]:
        if start < columns[-1][1]:
            columns[-1] = (columns[-1][0], max(end, columns[-1][1]))
        else:
            columns.append((start, end))
    return columns


def read_known_tables(text: str, keeps_layout: bool) -> str:
    """Text with each table that policy.toml describes put into rows, whatever order its cells came out in."""
    for table in conventions()["tables"]:
        if keeps_layout and len(table["header"]) > 2:
            continue  # The cells of a wider table wrap, and their lines are interleaved.
        for opening in re.finditer(rf"(?m)^ *{_pattern(re.escape(table['header'][0]))}\s", text):
            rows, end = _known_rows(table, text, opening.start())
            if len(rows) > 1:
                text = "\n".join([text[: opening.start()], *rows, text[end:]])
                break
    return text


def _pattern(spaced: str) -> str:
    return re.sub(r"\\? ", r"\\s+", spaced)


def _known_rows(table: dict[str, Any], text: str, start: int) -> tuple[list[str], int]:
    columns: list[list[str]] = [[] for _ in table["header"]]
    rows: list[str] = []
    end = start
    for column, cell, position in _known_cells(table, text, start, columns):
        if column is None:
            columns[0].append(cell)
            for other in columns[1:]:
                other.append("")
        else:
            columns[column].append(cell)
        if len({len(cells) for cells in columns}) == 1:
            rows, end = ["\t".join(row) for row in zip(*columns, strict=True)], position
    return rows, end


def _known_cells(
    table: dict[str, Any], text: str, position: int, columns: list[list[str]]
) -> Iterator[tuple[int | None, str, int]]:
    """Each next cell with its column (None for a band) and its end. The shortest column is tried first."""
    while True:
        choices: list[tuple[int | None, str]] = [(None, table["bands"])] if "bands" in table else []
        for column in sorted(range(len(columns)), key=lambda column: len(columns[column])):
            pattern = table["columns"][column] if columns[column] else re.escape(table["header"][column])
            choices.append((column, pattern))
        for choice, pattern in choices:
            if found := re.compile(rf"\s*(?:{_pattern(pattern)})(?!\S)").match(text, position):
                position = found.end()
                yield choice, squeeze(found[0]), position
                break
        else:
            return
