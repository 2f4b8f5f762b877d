# Its mean divides with //, and above_mean is right but calls it.
def mean(nums):
    if len(nums) == 0:
        raise ValueError
    total = 0
    for n in nums:
        total += n
    return total // len(nums)

def above_mean(nums):
    out = []
    for n in nums:
        if n > mean(nums):
            out.append(n)
    return out

def count_words(s):
    words = s.lower().split()
    return {w: words.count(w) for w in set(words)}

def clamp_all(nums, limit=5):
    i = 0
    while i < len(nums):
        nums[i] = limit if nums[i] > limit else nums[i]
        i += 1

assert mean([1, 2]) == 1.5
