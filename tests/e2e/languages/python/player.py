import sys

from strategy import ANSWER

for line in sys.stdin:
    if line.startswith("TURN"):
        print(ANSWER, flush=True)
