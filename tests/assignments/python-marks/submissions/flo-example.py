marks = []
mark = int(input("Mark (-1 to stop): "))
while mark != -1
    marks.append(mark)
print("Highest:", max(marks))
