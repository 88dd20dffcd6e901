"""Small numbers, in digits or in words."""

_DIGITS = {numeral: value for value, numeral in enumerate("零一二三四五六七八九")} | {"两": 2, "兩": 2}
_DIGIT = f"[{''.join(_DIGITS)}]"
NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NUMBER = rf"(?:[0-9]{{1,3}}|{_DIGIT}?十{_DIGIT}?|{_DIGIT})"


def number(text: str) -> int:
    """The value of a text that matches NUMBER."""
    if text.isascii():
        return int(text)
    tens, ten, units = text.rpartition("十")
    return (_DIGITS.get(tens, 1) * 10 if ten else 0) + _DIGITS.get(units, 0)
