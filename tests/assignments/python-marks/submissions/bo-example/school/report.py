from dataclasses import dataclass, field
from statistics import mean

BANDS = {"A": 70, "B": 55, "C": 40, "F": 0}


@dataclass
class Report:
    marks: list = field(default_factory=list)

    def add(self, mark):
        if mark not in range(101):
            return "That is not a mark."
        self.marks.append(mark)
        return "Grade: " + next(band for band, least in BANDS.items() if mark >= least)

    def __str__(self):
        if not self.marks:
            return "No marks were given."
        passed = sum(mark >= BANDS["C"] for mark in self.marks)
        return f"Highest: {max(self.marks)}\nAverage: {mean(self.marks):.1f}\nPassed: {passed} of {len(self.marks)}"
