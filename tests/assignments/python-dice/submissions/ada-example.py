from random import choice, seed
from time import sleep, time

seed(time())
FACES = [1, 2, 3, 4, 5, 6]
points = []
n = int(input("How many rounds? "))
while len(points) < n:
    sleep(1)
    a, b = choice(FACES), choice(FACES)
    print("Round %d: you rolled %d and %d" % (len(points) + 1, a, b))
    if a == b:
        print("A double!")
    points.append(4 * a if a == b else a + b)
print(f"Final score: {sum(points)}")
