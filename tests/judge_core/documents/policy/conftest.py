import pytest

from judge_core.documents.policy.pairing import pair_policy
from judge_core.documents.policy.reader import read_policy


@pytest.fixture(scope="session")
def paired():
    """The entries of an English text and its translation, by reference."""

    def pair(english, chinese=None):
        texts = [
            text and read_policy(text if isinstance(text, bytes) else text.encode()) for text in (english, chinese)
        ]
        return {entry.ref: entry for entry in pair_policy(*texts)}

    return pair
