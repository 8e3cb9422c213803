"""A slow solution that is plainly right: it tries every run."""

count = int(input())
values = [int(word) for word in input().split()]
print(max(sum(values[first:end]) for first in range(count) for end in range(first + 1, count + 1)))
