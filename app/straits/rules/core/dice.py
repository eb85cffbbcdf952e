"""Dice that depend only on the seed and on how many each stream has drawn."""

from hashlib import sha256

FACES = range(1, 7)


def draw(seed: int, stream: str, count: int, sides: int = 6) -> int:
    """Draw number `count` of a stream, from 1 to `sides`.

    SHA-256 gives the same answer in every version of every library, and with 256 bits the bias
    of the remainder is nil.
    """
    digest = sha256(f"{seed}/{stream}/{count}".encode()).digest()
    return int.from_bytes(digest, "big") % sides + 1


def chance(need: int) -> float:
    """Of rolling `need` or more."""
    return sum(face >= need for face in FACES) / len(FACES)


def in_writing(need: int) -> str:
    """As a chart gives it: "4+", or a dash if no face is enough."""
    return f"{need}+" if need <= max(FACES) else "–"
