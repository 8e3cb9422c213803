"""all-queens, by plain backtracking, with marks on the attacked columns and diagonals."""


def print_placements(size: int) -> None:
    columns = [0] * size
    straight = [False] * size
    rising = [False] * (2 * size)
    falling = [False] * (2 * size)

    def place(row: int) -> None:
        if row == size:
            print(" ".join(map(str, columns)))
            return
        for column in range(size):
            if not (straight[column] or rising[row + column] or falling[row - column + size]):
                columns[row] = column + 1
                straight[column] = rising[row + column] = falling[row - column + size] = True
                place(row + 1)
                straight[column] = rising[row + column] = falling[row - column + size] = False

    place(0)


for _ in range(int(input())):
    print_placements(int(input()))
