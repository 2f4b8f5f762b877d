# Forgets to ask again after a mark that it refuses.
n = top = total = ok = 0
m = int(input("Mark (-1 to stop): "))
while m != -1:
    if 0 <= m <= 100:
        print("Grade:", "A" if m >= 70 else "B" if m >= 55 else "C" if m >= 40 else "F")
        n, top, total, ok = n + 1, max(top, m), total + m, ok + (m >= 40)
        m = int(input("Mark (-1 to stop): "))
    else:
        print("That is not a mark.")
if n:
    print(f"Highest: {top}\nAverage: {total / n:.1f}\nPassed: {ok} of {n}")
else:
    print("No marks were given.")
