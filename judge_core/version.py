"""The program's version, which the packaging metadata also reads."""

VERSION = "1.0.0"
