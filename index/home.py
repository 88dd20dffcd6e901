"""Where the user's data lives."""

import os
from pathlib import Path


def data_home() -> Path:
    """The folder that holds `library`, `notebook`, `cache` and `logs`. It need not exist yet."""
    if chosen := os.environ.get("MTG_JUDGE_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("mtg-judge", appauthor=False)
