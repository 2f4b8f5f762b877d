def band(mark):
    for least, name in [(70, "A"), (55, "B"), (40, "C")]:
        if mark >= least:
            return name
    return "F"


def average(marks):
    return sum(marks) / len(marks)
