"""A long job's progress on standard error."""

from desktop.cli.output import print_note
from index.progress import Progress, Watcher

_PERCENT_A_LINE = 20


def console_watcher() -> Watcher:
    """Prints a line for each step and each fifth of it, which reads as well in a log as on a terminal."""
    printed: set[tuple[str, int]] = set()

    def show(progress: Progress) -> None:
        percent = int(100 * (progress.fraction or 0))
        mark = (progress.step.template, percent // _PERCENT_A_LINE)
        if mark not in printed:
            printed.add(mark)
            print_note(str(progress.step) if progress.fraction is None else f"{progress.step} {percent}%")

    return Watcher(show)
