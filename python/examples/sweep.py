"""Prove the Grundy values of every subtraction game whose moves are at most LARGEST, on Dask.

    python sweep.py                          # 511 games, on a cluster of this machine's cores
    python sweep.py --scheduler ADDRESS      # on a running cluster, whose workers have whowins

It prints the first line of each game's solution, and exits with 1 unless all are proved.
"""

import argparse
import sys
from contextlib import ExitStack
from itertools import combinations

from distributed import Client, LocalCluster

import whowins


def family(largest: int) -> list[whowins.Game]:
    """Return a game for each set of moves from 1 to `largest`."""
    rules = whowins.Game.load("subtraction").using(seconds=60)
    moves = range(1, largest + 1)
    return [rules.given(S=chosen) for size in moves for chosen in combinations(moves, size)]


def prove(game: whowins.Game) -> whowins.Proof:
    """Prove one game. This runs on a worker: the game travels there, and its proof back."""
    return game.prove(value="grundy")


def main() -> int:
    """Run the sweep, and return the exit code."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--largest", type=int, default=9, help="the largest move (default: 9)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="(default: a local cluster)")
    arguments = parser.parse_args()

    games = family(arguments.largest)
    with ExitStack() as stack:
        cluster = arguments.scheduler or stack.enter_context(LocalCluster(dashboard_address=None))
        client = stack.enter_context(Client(cluster))
        proofs: list[whowins.Proof] = client.gather(client.map(prove, games))

    for game, proof in zip(games, proofs, strict=True):
        print(game.values["S"], proof.status, proof.statement.partition("\n")[0])
    print(f"{sum(map(bool, proofs))} of {len(games)} games are proved")
    return 0 if all(proofs) else 1


if __name__ == "__main__":
    sys.exit(main())
