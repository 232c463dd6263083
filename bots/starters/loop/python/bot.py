"""A loop bot. Its answers go to stdout, so print anything else to stderr.

It marks cells as inside the loop, and hands in their outline, which never has a loose end.
To do better: count crossings, extra loops and given walls too; cool down slowly; or deduce instead of trying.
"""

import random
import sys
from dataclasses import dataclass, field

Cell = tuple[int, int]

FLIPS_PER_ROUND = 1000


@dataclass
class Puzzle:
    width: int = 0
    height: int = 0
    clues: dict[Cell, int] = field(default_factory=dict)
    given: list[str] = field(default_factory=list)


def neighbours(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


def errors_near(cell: Cell, puzzle: Puzzle, inside: set[Cell]) -> int:
    """By how many walls the clues in and beside a cell are missed."""
    errors = 0
    for place in [cell, *neighbours(cell)]:
        if place in puzzle.clues:
            walls = sum((place in inside) != (other in inside) for other in neighbours(place))
            errors += abs(walls - puzzle.clues[place])
    return errors


def improve(puzzle: Puzzle, inside: set[Cell], luck: random.Random) -> None:
    """The strategy: flip cells at random, and take back the flips that do harm, but for a few."""
    for _ in range(FLIPS_PER_ROUND):
        cell = luck.randrange(puzzle.width), luck.randrange(puzzle.height)
        before = errors_near(cell, puzzle, inside)
        inside ^= {cell}
        harm = errors_near(cell, puzzle, inside) - before
        if luck.random() > 0.1**harm:
            inside ^= {cell}


def outline(inside: set[Cell]) -> list[str]:
    walls = []
    for x, y in sorted(inside):
        sides = [f"H{x},{y}", f"V{x + 1},{y}", f"H{x},{y + 1}", f"V{x},{y}"]
        walls += [side for side, other in zip(sides, neighbours((x, y))) if other not in inside]
    return walls


def main() -> None:
    puzzle, luck = Puzzle(), random.Random()
    inside: set[Cell] = set()
    for line in sys.stdin:
        match line.split():
            case ["GAME", _, _, width, height, _, _, bot_seed, *_]:
                puzzle, inside = Puzzle(int(width), int(height)), set()
                luck.seed(int(bot_seed))
            case ["CLUE", x, y, clue]:
                puzzle.clues[int(x), int(y)] = int(clue)
            case ["GIVEN", edge]:
                puzzle.given.append(edge)
            case ["GO"]:
                improve(puzzle, inside, luck)
                print("WALLS", *outline(inside), flush=True)


if __name__ == "__main__":
    main()
