"""Keeps a path to each square, and replaces paths by shorter ones until none is left."""

height, width = map(int, input().split())
squares = {(row, column): sign for row in range(height) for column, sign in enumerate(input())}
paths = {place: "" for place, sign in squares.items() if sign == "S"}
changed = True
while changed:
    changed = False
    for (row, column), path in list(paths.items()):
        for letter, down, right in (("R", 0, 1), ("L", 0, -1), ("D", 1, 0), ("U", -1, 0)):
            place = (row + down, column + right)
            if squares.get(place, "#") == "#":
                continue
            if place not in paths or len(path) + 1 < len(paths[place]):
                paths[place] = path + letter
                changed = True
(best,) = [path for place, path in paths.items() if squares[place] == "E"]
print(len(best))
print(best)
