# Right, but it shuffles all the throws and takes the top one.
import itertools
import random

throws = list(itertools.product(range(1, 7), repeat=2))
score = 0
for turn in range(int(input("How many rounds? "))):
    random.shuffle(throws)
    x, y = throws[0]
    print(f"Round {turn + 1}: you rolled {x} and {y}")
    if x == y:
        print("A double!")
    score += (x + y) * (2 if x == y else 1)
print("Final score:", score)
