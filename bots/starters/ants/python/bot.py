"""An ants bot. Its answers go to stdout, so print anything else to stderr.

To do better: remember enemy hills, send each ant to another food, explore on purpose, fight only in numbers.
"""

import random
import sys
from collections import deque
from dataclasses import dataclass, field

Cell = tuple[int, int]

STEPS = {"n": (-1, 0), "e": (0, 1), "s": (1, 0), "w": (0, -1)}


@dataclass
class Board:
    """What lasts for a whole match."""

    rows: int = 0
    cols: int = 0
    water: set[Cell] = field(default_factory=set)

    def neighbours(self, cell: Cell) -> dict[str, Cell]:
        """The land next to a cell, by direction. The board wraps."""
        around = {way: ((cell[0] + dr) % self.rows, (cell[1] + dc) % self.cols) for way, (dr, dc) in STEPS.items()}
        return {way: near for way, near in around.items() if near not in self.water}


@dataclass
class View:
    """What the ants see in one turn."""

    ants: list[Cell] = field(default_factory=list)
    food: list[Cell] = field(default_factory=list)
    enemy_hills: list[Cell] = field(default_factory=list)


def steps_to(goals: list[Cell], board: Board, limit: int = 12) -> dict[Cell, int]:
    """How far it is to the nearest goal, from each cell that is close to one."""
    steps = dict.fromkeys(goals, 0)
    queue = deque(goals)
    while queue and steps[queue[0]] < limit:
        cell = queue.popleft()
        for near in board.neighbours(cell).values():
            if near not in steps:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


def give_orders(board: Board, view: View) -> None:
    """The strategy: walk to food or an enemy hill nearby, or else at random, and never into another ant."""
    steps = steps_to(view.food + view.enemy_hills, board)
    taken = {*view.ants, *view.food}
    for ant in view.ants:
        free = [(way, near) for way, near in board.neighbours(ant).items() if near not in taken]
        random.shuffle(free)
        if free:
            way, near = min(free, key=lambda choice: steps.get(choice[1], sys.maxsize))
            taken.remove(ant)
            taken.add(near)
            print("o", *ant, way)


def main() -> None:
    board, view, playing = Board(), View(), False
    for line in sys.stdin:
        match line.split():
            case ["turn", "0"]:
                board, playing = Board(), True
            case ["rows", rows]:
                board.rows = int(rows)
            case ["cols", cols]:
                board.cols = int(cols)
            case ["player_seed", seed]:
                random.seed(int(seed))
            case ["ready"]:
                print("go", flush=True)
            case ["turn", _]:
                view = View()
            case ["w", row, col]:
                board.water.add((int(row), int(col)))
            case ["f", row, col]:
                view.food.append((int(row), int(col)))
            case ["a", row, col, "0"]:
                view.ants.append((int(row), int(col)))
            case ["h", row, col, owner] if owner != "0":
                view.enemy_hills.append((int(row), int(col)))
            case ["end"]:
                playing = False
            case ["go"] if playing:
                give_orders(board, view)
                print("go", flush=True)


if __name__ == "__main__":
    main()
