"""OpenSpiel's C++ information-set MCTS as an outside program for `turnchart arena hearts`.

It plays one hand with no pass (`until=hand`, `pass=none`), since that search crashes while cards
are passed. Its argument is the `turnchart` command, which it asks for the deal; its search sees
only the acting seat's information state. That search has no clock, so each move gets as many
simulations as the last one at that trick would have fitted into its CPU time.
"""

import json
import subprocess
import sys
import time
from typing import Final

import pyspiel

RANKS: Final = "23456789TJQKA"
SUITS: Final = "CDHS"
NO_PASS: Final = 0
# Its returns are points, from 0 to 26, and differ by about this much.
EXPLORATION: Final = 10.0
FEWEST_SIMULATIONS: Final = 30


def action(card: str) -> int:
    return 4 * RANKS.index(card[0]) + SUITS.index(card[1])


def start(command: str, line: str) -> pyspiel.State:
    """OpenSpiel's state after the deal that a `new` line gives."""
    options = dict(word.split("=") for word in line.split()[2:])
    if (options.get("until"), options.get("pass")) != ("hand", "none"):
        raise ValueError("it plays only with until=hand and pass=none")
    questions = "\n".join([line, *(f"view {seat}" for seat in range(4))])
    answers = subprocess.check_output([command, "engine"], input=questions, text=True)
    hands = [json.loads(answer)["view"]["hand"] for answer in answers.splitlines()[1:]]
    state = pyspiel.load_game("hearts").new_initial_state()
    state.apply_action(NO_PASS)
    for cards in zip(*hands, strict=True):
        for card in cards:
            state.apply_action(action(card))
    return state


def search(state: pyspiel.State, seconds: float, rates: dict[int, float]) -> int:
    """One card. `rates` keeps the simulations a second at each trick."""
    trick = state.move_number() // 4
    simulations = max(FEWEST_SIMULATIONS, round(seconds * rates.get(trick, 10_000)))
    bot = pyspiel.ISMCTSBot(
        seed=state.move_number(),
        evaluator=pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=state.move_number()),
        uct_c=EXPLORATION,
        max_simulations=simulations,
        final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        allow_inconsistent_action_sets=True,
    )
    begun = time.process_time()
    choice = int(bot.step(state))
    rates[trick] = simulations / (time.process_time() - begun)
    return choice


def think(state: pyspiel.State, seconds: float, rates: dict[int, float]) -> str:
    legal = state.legal_actions()
    choice: int = legal[0] if len(legal) == 1 else search(state, seconds, rates)
    return RANKS[choice // 4] + SUITS[choice % 4]


def main() -> None:
    state: pyspiel.State = None
    rates: dict[int, float] = {}
    for line in sys.stdin:
        answer: dict[str, object] = {"ok": True}
        match line.split():
            case ["new", "hearts", *_]:
                state = start(sys.argv[1], line.strip())
            case ["play", *tokens]:
                for token in tokens:
                    state.apply_action(action(token))
            case ["think", _, limit] if limit.startswith("ms="):
                answer["move"] = think(state, int(limit.removeprefix("ms=")) / 1_000, rates)
            case _:
                answer = {"ok": False, "error": "it knows `new hearts`, `play` and `think ms=N`"}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
