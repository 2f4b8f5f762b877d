"""Small functions on lists and texts."""


def mean(values: list[float]) -> float:
    if not values:
        raise ValueError("no values")
    return sum(values) / len(values)


def above_mean(values):
    """Those that are greater than the mean, in their order.

    >>> above_mean([1, 5, 9])
    [9]
    """
    if not values:
        return []
    middle = mean(values)
    return [value for value in values if value > middle]


def count_words(text):
    counts = {}
    for word in text.lower().split():
        counts[word] = counts.get(word, 0) + 1
    return counts


def clamp_all(numbers, limit=5):
    for index, number in enumerate(numbers):
        if number > limit:
            numbers[index] = limit
