# Has no count_words, and its above_mean sorts the caller's list.
def mean(l):
    if l == []:
        raise ValueError("empty")
    return float(sum(l)) / len(l)

def above_mean(l):
    kept = [x for x in l if x > mean(l)]
    l.sort()
    return kept

def clamp_all(l, most=5):
    for k in range(len(l)):
        l[k] = min(most, l[k])
