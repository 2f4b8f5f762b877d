import random

rounds = int(input("How many rounds? "))
score = 0
for number in range(1, rounds + 1):
    first = random.randint(1, 6)
    second = random.randint(1, 6)
    print(f"Round {number}: you rolled {first} and {second}")
    if first == second:
        print("A double!")
        score += 2 * (first + second)
    else:
        score += first + second
print("Final score:", score)
