import sys
from school.report import Report

report = Report()
while True:
    sys.stdout.write("Mark (-1 to stop): ")
    mark = int(sys.stdin.readline())
    if mark == -1:
        break
    print(report.add(mark))
print(report)
