"""Reads marks until -1, and sums up the class."""


def letter(mark):
    if mark >= 70:
        return "A"
    if mark >= 55:
        return "B"
    if mark >= 40:
        return "C"
    return "F"


def main():
    marks = []
    while True:
        mark = int(input("Mark (-1 to stop): "))
        if mark == -1:
            break
        if not 0 <= mark <= 100:
            print("That is not a mark.")
            continue
        marks.append(mark)
        print(f"Grade: {letter(mark)}")
    if not marks:
        print("No marks were given.")
        return
    print("Highest:", max(marks))
    print(f"Average: {sum(marks) / len(marks):.1f}")
    print("Passed: " + str(len([mark for mark in marks if mark >= 40])) + " of " + str(len(marks)))


if __name__ == "__main__":
    main()
