# Right, with a menu of its own that runs when the file does.
import statistics
from collections import Counter

print("Welcome to my functions!")
name = input("Your name? ")


def mean(xs):
    return statistics.mean(xs)


def above_mean(xs):
    return list(filter(lambda x: x * len(xs) > sum(xs), xs))


def count_words(sentence):
    return Counter(sorted(word.casefold() for word in sentence.split()))


def clamp_all(xs, top=5):
    xs[:] = [min(x, top) for x in xs]
    return xs


while True:
    try:
        print(mean([float(x) for x in input("Numbers? ").split()]))
    except:
        print("Try again")
