# Does not count a double twice.
import random

def play(number):
    dice = random.choices(range(1, 7), k=2)
    print("Round {}: you rolled {} and {}".format(number, *dice))
    if dice[0] == dice[1]:
        print("A double!")
    return sum(dice)

rounds = int(input("How many rounds? "))
print("Final score:", sum(play(n + 1) for n in range(rounds)))
