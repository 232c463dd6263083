"""A colony bot. Its answers go to stdout, so print anything else to stderr.

To do better: remember fruit and water, find paths around water, send each ant to another fruit, ambush carriers.
"""

import sys
from dataclasses import dataclass, field
from math import dist

Cell = tuple[int, int]

STEPS = {
    "N": (0, -1), "NE": (1, -1), "E": (1, 0), "SE": (1, 1),
    "S": (0, 1), "SW": (-1, 1), "W": (-1, 0), "NW": (-1, -1),
}


@dataclass
class Ant:
    number: int
    cell: Cell
    carrying: bool


@dataclass
class Board:
    width: int = 0
    height: int = 0
    nest: list[Cell] = field(default_factory=list)


@dataclass
class View:
    """What the ants see in one round."""

    round: int = 0
    ants: list[Ant] = field(default_factory=list)
    fruit: list[Cell] = field(default_factory=list)
    taken: set[Cell] = field(default_factory=set)


def goal_of(ant: Ant, board: Board, view: View) -> Cell:
    """The strategy: carry fruit home, walk to fruit in sight, or else scout a place that changes now and then."""
    places = board.nest if ant.carrying else view.fruit
    if places:
        return min(places, key=lambda place: dist(place, ant.cell))
    trip = ant.number + view.round // 12 * 3
    return trip * 7 % board.width, trip * 5 % board.height


def step(ant: Ant, board: Board, view: View) -> str:
    """The order that takes an ant to the free cell nearest its goal; empty if there is none."""
    goal = goal_of(ant, board, view)
    free = {}
    for direction, (dx, dy) in STEPS.items():
        x, y = ant.cell[0] + dx, ant.cell[1] + dy
        if 0 <= x < board.width and 0 <= y < board.height and (x, y) not in view.taken:
            free[x, y] = direction
    if not free:
        return ""
    best = min(free, key=lambda cell: dist(cell, goal))
    view.taken.add(best)
    return f" {ant.number}:{free[best]}"


def main() -> None:
    board, view = Board(), View()
    for line in sys.stdin:
        match line.split():
            case ["GAME", _, _, width, height, *_]:
                board = Board(int(width), int(height))
            case ["NEST", x, y]:
                board.nest.append((int(x), int(y)))
            case ["ROUND", number, *_]:
                view = View(int(number))
            case ["ANT", number, x, y, carrying]:
                view.ants.append(Ant(int(number), (int(x), int(y)), carrying == "1"))
                view.taken.add((int(x), int(y)))
            case ["FRUIT", x, y]:
                view.fruit.append((int(x), int(y)))
                view.taken.add((int(x), int(y)))
            case ["WATER" | "RIVAL" | "RIVAL_NEST", x, y, *_]:
                view.taken.add((int(x), int(y)))
            case ["GO"]:
                print("MOVE" + "".join(step(ant, board, view) for ant in view.ants), flush=True)


if __name__ == "__main__":
    main()
