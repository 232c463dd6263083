"""A dice bot. Its answers go to stdout, so print anything else to stderr."""

import sys


def should_roll(saved: int, unsaved: int, theirs: int) -> bool:
    """The strategy. Try taking more risk when the opponent is close to winning."""
    return unsaved < 17


def main() -> None:
    saved = 0
    for line in sys.stdin:
        match line.split():
            case ["TURN", mine, theirs, *_]:
                if should_roll(saved, int(mine) - saved, int(theirs)):
                    print("ROLL", flush=True)
                else:
                    saved = int(mine)
                    print("SAVE", flush=True)
            case ["WIN" | "DEF", *_]:
                saved = 0


if __name__ == "__main__":
    main()
