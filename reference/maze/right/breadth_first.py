"""Searches from S, notes the step into each square, and follows those back from E."""

height, width = map(int, input().split())
stride = width + 1
maze = "#".join(input() for _ in range(height)) + "#" * (stride + 1)
offsets = {"L": -1, "R": 1, "U": -stride, "D": stride}
start = maze.index("S")
step_into = {start: ""}
queue = [start]
for at in queue:
    for letter, offset in offsets.items():
        if maze[at + offset] != "#" and at + offset not in step_into:
            step_into[at + offset] = letter
            queue.append(at + offset)

steps = []
at = maze.index("E")
while at != start:
    steps.append(step_into[at])
    at -= offsets[steps[-1]]
print(len(steps))
print("".join(reversed(steps)))
