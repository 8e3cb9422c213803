height, width = map(int, input().split())
grid = [input() for _ in range(height)]
start = next((row, line.index("S")) for row, line in enumerate(grid) if "S" in line)
steps = [("D", 1, 0), ("R", 0, 1)]
came_from = {start: None}
queue = [start]
for row, column in queue:
    if grid[row][column] == "E":
        break
    for letter, down, right in steps:
        y, x = row + down, column + right
        if 0 <= y < height and 0 <= x < width and grid[y][x] != "#" and (y, x) not in came_from:
            came_from[y, x] = (row, column, letter)
            queue.append((y, x))
path = []
while came_from[row, column]:
    row, column, letter = came_from[row, column]
    path.append(letter)
print(len(path))
print("".join(reversed(path)))
