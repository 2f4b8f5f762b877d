# Its dice have seven sides.
from random import randint

s = 0
k = int(input("How many rounds? "))
for j in range(k):
    d1 = randint(1, 7)
    d2 = randint(1, 7)
    print("Round", str(j + 1) + ":", "you rolled", d1, "and", d2)
    s = s + d1 + d2
    if d1 == d2:
        print("A double!")
        s = s + d1 + d2
print("Final score:", s)
