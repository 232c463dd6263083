"""A bot for Coins. Its answers go to stdout, so print anything else to stderr."""

import sys

for line in sys.stdin:
    coins = [int(word) for word in line.split()]
    print("LEFT" if coins[0] >= coins[-1] else "RIGHT", flush=True)
