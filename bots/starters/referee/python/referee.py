"""Coins: seats take turns to take the coin at either end of a row, and the richest wins.

A bot is sent the row as one line of numbers, and answers LEFT or RIGHT.
"""

import random
import sys


def read_line() -> str:
    """Never fails, whatever bytes a bot has sent."""
    sys.stdout.flush()
    return sys.stdin.buffer.readline().decode(errors="replace").strip()


def play(seats: int) -> list[int]:
    """Plays one match, and returns each seat's score."""
    coins = [random.randint(1, 9) for _ in range(6 * seats)]
    scores = [0] * seats
    for turn in range(len(coins)):
        seat = turn % seats
        print("###Frame", *(f"({coin})" for coin in coins))
        print("###Input", seat)
        print(*coins)
        print("###Output", seat, 1)
        answer = read_line()
        if answer not in ("LEFT", "RIGHT"):
            print("###Error", seat, "the answer must be LEFT or RIGHT")
            scores[seat] = -1
            print("###Score", seat, scores[seat])
            return scores
        scores[seat] += coins.pop(0 if answer == "LEFT" else -1)
        print("###Score", seat, scores[seat])
    print("###Frame No coins are left.")
    return scores


def ranking(scores: list[int]) -> list[str]:
    """The seats, best first. Those that tie make one word."""
    return ["".join(str(seat) for seat, score in enumerate(scores) if score == level)
            for level in sorted(set(scores), reverse=True)]


def main() -> None:
    while line := read_line():
        match line.split():
            case ["###Seed", seed]:
                random.seed(int(seed))
            case ["###Start", seats]:
                print("###End", *ranking(play(int(seats))))


if __name__ == "__main__":
    main()
