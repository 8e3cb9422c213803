#include <cstdio>

int n, qipan[10][10], huanghou[2][10];
long long sum;

bool safe(int colour, int row, int col) {
    for (int above = 0; above < row; above++) {
        int gap = huanghou[colour][above] - col;
        if (gap == 0 || gap == row - above || gap == above - row) return false;
    }
    return qipan[row][col] && (colour == 0 || huanghou[0][row] != col);
}

void sousuo(int colour, int row) {
    if (row == n) {
        if (colour == 0) sousuo(1, 0);
        else sum++;
        return;
    }
    for (int col = 0; col < n; col++) {
        if (!safe(colour, row, col)) continue;
        huanghou[colour][row] = col;
        sousuo(colour, row + 1);
    }
}

int main() {
    scanf("%d", &n);
    for (int row = 0; row < n; row++)
        for (int col = 0; col < n; col++) scanf("%d", &qipan[row][col]);
    sousuo(0, 0);
    printf("%lld\n", sum);
}
