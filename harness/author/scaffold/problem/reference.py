"""The model solution. Its output is the answer to each case."""

input()
values = [int(word) for word in input().split()]
best = ending_here = values[0]
for value in values[1:]:
    ending_here = max(ending_here + value, value)
    best = max(best, ending_here)
print(best)
