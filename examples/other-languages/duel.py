"""The points duel in Python. It can be a submission, or the reference."""

import os
import random
import time

random.seed(os.environ.get("GRADER_SEED"))
# Only a reference is given these: the moves that it has to replay.
draws = [int(draw) for draw in os.environ.get("GRADER_DRAWS", "").split(",") if draw]


def ask(points: int) -> int:
    while True:
        typed = input("    Enter value: ").strip()
        if typed not in ("1", "2", "3"):
            print("    ERROR: enter values between 1 and 3 included.")
        elif int(typed) > points:
            print("    ERROR: you do not have enough points.")
        else:
            return int(typed)


def pick(points: int) -> int:
    highest = min(points, 3)
    return (draws.pop(0) - 1) % highest + 1 if draws else random.randint(1, highest)


def main() -> None:
    player, computer, score = 10, 10, 0
    print("Game starting...")
    while player > 0 and computer > 0:
        print(f"Player:\n    Score is {score}\n    Points remaining: {player}")
        mine, theirs = ask(player), pick(computer)
        time.sleep(0.5)
        print(
            f"Computer:\n    Points remaining: {computer}\n    Value played: {theirs}"
        )
        if mine > theirs:
            print("Player wins this round!")
            score += 1
        elif mine < theirs:
            print("Computer wins this round!")
        else:
            print("Draw! No one wins this round!")
        player, computer = player - mine, computer - theirs
    print(f"Player's Final Score is {score} + {player} = {score + player}")


if __name__ == "__main__":
    main()
