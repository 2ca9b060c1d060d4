"""OpenSpiel's C++ MCTS, measured as `crates/bench/src/search.rs` measures ours.

One thread searches from the start of the game, with one uniform rollout for each simulation.
It prints one JSON figure a line.
"""

import json
import time
from typing import Final

import pyspiel

GAMES: Final = {"merels": "nine_mens_morris", "quoridor": "quoridor"}
SIMULATIONS: Final = 2_000
SECONDS: Final = 3.0


def simulations_per_second(name: str) -> float:
    """The best of several searches, which is the one that other programs disturbed least."""
    game = pyspiel.load_game(name)
    start = game.new_initial_state()
    best = 0.0
    deadline = time.perf_counter() + SECONDS
    while time.perf_counter() < deadline:
        bot = pyspiel.MCTSBot(
            game,
            pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=1),
            uct_c=2.0,
            max_simulations=SIMULATIONS,
            max_memory_mb=64,
            solve=True,
            seed=1,
            verbose=False,
        )
        begun = time.perf_counter()
        root = bot.mcts_search(start)
        best = max(best, root.explore_count / (time.perf_counter() - begun))
    return best


def main() -> None:
    for ours, theirs in GAMES.items():
        name = f"openspiel_{ours}_simulations_per_s"
        print(json.dumps({"name": name, "value": simulations_per_second(theirs)}))


if __name__ == "__main__":
    main()
