#include <cstdio>

int n, squares[10][10], spot[2][10];
long long found;

bool safe(int colour, int row, int col) {
    for (int above = 0; above < row; above++) {
        int gap = spot[colour][above] - col;
        if (gap == 0 || gap == row - above || gap == above - row) return false;
    }
    return squares[row][col] && (colour == 0 || spot[0][row] != col);
}

void explore(int colour, int row) {
    if (row == n) {
        if (colour == 0) explore(1, 0);
        else found++;
        return;
    }
    for (int col = 0; col < n; col++) {
        if (!safe(colour, row, col)) continue;
        spot[colour][row] = col;
        explore(colour, row + 1);
    }
}

int main() {
    scanf("%d", &n);
    for (int row = 0; row < n; row++)
        for (int col = 0; col < n; col++) scanf("%d", &squares[row][col]);
    explore(0, 0)
    printf("%lld\n", found);
}
