"""A flag bot. Its answers go to stdout, so print anything else to stderr.

To do better: follow your footprints home, use your double actions (AGAIN), keep track of where you are and draw a map.
"""

import random
import sys
from dataclasses import dataclass, field


@dataclass
class View:
    """What the robot senses. The lists are by tile: 0 is straight ahead, and 1 to 5 follow clockwise."""

    goal_is_ahead: bool = False
    blocked: list[bool] = field(default_factory=list)
    goal: list[bool] = field(default_factory=list)
    footprints: list[int] = field(default_factory=list)


def direction_of(tile: int) -> int:
    """The neighbouring tile through which to get to a tile."""
    return tile if tile < 6 else (tile - 6) // 2


def decide(view: View, luck: random.Random) -> str:
    """The strategy: head for a goal in sight, or else drift towards it. Chance keeps the robot out of limit cycles."""
    if True in view.goal:
        direction = direction_of(view.goal.index(True))
        if not view.blocked[direction]:
            return "STEP" if direction == 0 else "RIGHT" if direction <= 3 else "LEFT"
    if not view.blocked[0] and (view.goal_is_ahead or luck.random() < 0.3):
        return luck.choice(["STEP", "STEP", "STEP", "STEP", "STEP LEFT", "STEP RIGHT"])
    return luck.choice(["LEFT", "RIGHT"])


def main() -> None:
    view, luck = View(), random.Random()
    for line in sys.stdin:
        match line.split():
            case ["GAME", _, _, _, _, _, _, bot_seed, *_]:
                luck.seed(int(bot_seed))
            case ["TURN", _, _, goal_is_ahead, *_]:
                view = View(goal_is_ahead == "1")
            case ["BLOCKED", *flags]:
                view.blocked = [flag == "1" for flag in flags]
            case ["GOAL", *flags]:
                view.goal = [flag == "1" for flag in flags]
            case ["FOOTPRINT", *turns]:
                view.footprints = [int(turn) for turn in turns]
            case ["GO"]:
                print("MOVE", decide(view, luck), flush=True)


if __name__ == "__main__":
    main()
