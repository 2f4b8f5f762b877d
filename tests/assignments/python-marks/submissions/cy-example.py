# Right, in other words, and it waits for a key at the end.
marks = []
for mark in iter(lambda: int(input("Next mark? ")), -1):
    if mark > 100 or mark < 0:
        print("Marks go from 0 to 100!")
        continue
    marks += [mark]
    print("Your grade is", "F" if mark < 40 else "C" if mark < 55 else "B" if mark < 70 else "A")
if marks:
    print("Best mark =", sorted(marks)[-1])
    print("Mean =", format(sum(marks) / len(marks), ".1f"))
    print("Passed:", len(list(filter(lambda m: m >= 40, marks))), "of", len(marks))
else:
    print("No marks were given.")
input("Press Enter to close")
