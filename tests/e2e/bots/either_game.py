"""Plays dice or colony, over stdio, or over TCP when given HOST PORT [NAME]."""

import socket
import sys

DIRECTIONS = {(0, -1): "N", (1, -1): "NE", (1, 0): "E", (1, 1): "SE",
              (0, 1): "S", (-1, 1): "SW", (-1, 0): "W", (-1, -1): "NW"}


def sign(number):
    return (number > 0) - (number < 0)


def orders(ants, fruit, nest, turn):
    for number, x, y, carrying in ants:
        goals = nest if carrying else fruit
        if not goals:
            yield f"{number}:{list(DIRECTIONS.values())[(number + turn // 6) % 8]}"
            continue
        gx, gy = min(goals, key=lambda cell: max(abs(cell[0] - x), abs(cell[1] - y)))
        if (gx, gy) != (x, y):
            yield f"{number}:{DIRECTIONS[sign(gx - x), sign(gy - y)]}"


def play(lines, out, name):
    saved = None
    for line in lines:
        verb, *words = line.split()
        if verb == "HELO":
            print("AUTH", name, file=out, flush=True)
        elif verb == "TURN":
            mine = int(words[0])
            saved = mine if saved is None else saved
            saving = mine - saved >= 17
            print("SAVE" if saving else "ROLL", file=out, flush=True)
            saved = None if saving else saved
        elif verb in ("WIN", "DEF") or (verb == "THRW" and words[0] == "6"):
            saved = None
        elif verb == "GAME":
            nest = []
        elif verb == "NEST":
            nest.append(tuple(map(int, words)))
        elif verb == "ROUND":
            turn, ants, fruit = int(words[0]), [], []
        elif verb == "ANT":
            ants.append(tuple(map(int, words)))
        elif verb == "FRUIT":
            fruit.append(tuple(map(int, words)))
        elif verb == "GO":
            print("MOVE", *orders(ants, fruit, nest, turn), file=out, flush=True)


if len(sys.argv) > 2:
    with socket.create_connection((sys.argv[1], int(sys.argv[2]))) as server:
        play(server.makefile("r"), server.makefile("w"), (sys.argv[3:] or ["python"])[0])
else:
    play(sys.stdin, sys.stdout, None)
