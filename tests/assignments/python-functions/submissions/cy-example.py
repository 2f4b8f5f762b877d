# Does not refuse an empty list, and clamps a copy.
def mean(data):
    return sum(data) / len(data)

def above_mean(data):
    return [d for d in data if d > sum(data) / len(data)]

def count_words(line):
    found = dict()
    for piece in line.split():
        found.setdefault(piece.lower(), 0)
        found[piece.lower()] += 1
    return found

def clamp_all(data, limit=5):
    data = [d if d < limit else limit for d in data]

if __name__ == "__main__":
    print(mean([1, 2, 3]))
