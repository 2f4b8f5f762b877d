"""What the benchmark has check50 do: compile one program and play 20 short games."""

from collections.abc import Callable

import check50  # type: ignore[import-not-found]

GAMES = 20


def compiles() -> None:
    """compiles"""
    check50.run("cc -Wall duel.c -o duel").exit(0)


def game(number: int) -> Callable[[], None]:
    def plays() -> None:
        """plays a game to its end"""
        program = check50.run("./duel")
        for typed in ("3", "3", "3", "1"):
            program.stdin(typed, prompt=False)
        program.stdout("Final Score").exit(0)

    plays.__name__ = plays.__qualname__ = f"plays_{number}"
    return plays


compiles = check50.check()(compiles)
for each in range(GAMES):
    globals()[f"plays_{each}"] = check50.check(compiles)(game(each))
