import random as r

def die():
    return 6 - int(r.random() * 6)

total = 0
for i in range(int(input("How many rounds? "))):
    dice = [die(), die()]
    print("Round " + str(i + 1) + ": you rolled " + " and ".join(map(str, dice)))
    total += sum(dice)
    if len(set(dice)) == 1:
        print("A double!")
        total += sum(dice)
print("Final score:", total)
