total = count = passed = 0
best = None
x = int(input('Mark (-1 to stop): '))
while x != -1:
    if x < 0 or x > 100:
        print('That is not a mark.')
    else:
        print('Grade: %s' % 'FCBA'[(x >= 40) + (x >= 55) + (x >= 70)])
        total += x
        count += 1
        passed += x > 39
        if best is None or x > best:
            best = x
    x = int(input('Mark (-1 to stop): '))
if count == 0:
    print('No marks were given.')
    exit()
print('Highest: {}'.format(best))
print('Average: %.1f' % (total / count))
print('Passed:', passed, 'of', count)
