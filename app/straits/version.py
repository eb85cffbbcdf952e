"""The program's version. The wheel and the bundle take theirs from here."""

VERSION = "0.1.0"
