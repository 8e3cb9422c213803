"""Wrong: it lets the run be empty, so it never prints less than 0."""

input()
best = ending_here = 0
for word in input().split():
    ending_here = max(ending_here + int(word), 0)
    best = max(best, ending_here)
print(best)
