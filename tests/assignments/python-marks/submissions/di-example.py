# Takes 70 for a B.
def grade(m):
    if m > 70:
        g = "A"
    elif m >= 55:
        g = "B"
    elif m >= 40:
        g = "C"
    else:
        g = "F"
    return g

seen = []
done = False
while not done:
    m = int(input("Mark (-1 to stop): "))
    if m == -1:
        done = True
    elif m >= 0 and m <= 100:
        seen.append(m)
        print("Grade:", grade(m))
    else:
        print("That is not a mark.")
if len(seen) > 0:
    print("Highest:", max(seen))
    print("Average:", "{:.1f}".format(sum(seen) / len(seen)))
    print("Passed:", len(seen) - [grade(m) for m in seen].count("F"), "of", len(seen))
else:
    print("No marks were given.")
