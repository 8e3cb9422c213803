def ways(board, pieces):
    counts = {0: 1}  # for each set of columns that are taken
    for row in board:
        for used, count in list(counts.items()):
            for column in range(1, len(row)):
                if row[column] == "#" and not used & 1 << column:
                    more = used | 1 << column
                    counts[more] = counts.get(more, 0) + count
    return sum(count for used, count in counts.items() if bin(used).count("1") == pieces)


while True:
    n, k = map(int, input().split())
    if n == -1:
        break
    print(ways([input() for _ in range(n)], k))
