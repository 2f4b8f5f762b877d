# Does not think of a class with no marks.
import sums

marks = []
entry = input("Mark (-1 to stop): ")
while entry != "-1":
    if entry.isdigit() and int(entry) <= 100:
        marks.append(int(entry))
        print("Grade:", sums.band(int(entry)))
    else:
        print("That is not a mark.")
    entry = input("Mark (-1 to stop): ")
average = sums.average(marks)
print("Highest:", max(marks))
print(f"Average: {average:.1f}")
print(f"Passed: {sum(1 for m in marks if m >= 40)} of {len(marks)}")
