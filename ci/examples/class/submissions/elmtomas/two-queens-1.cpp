#include <cstdio>

int n, b[10][10], q[2][10];
long long cnt;

bool safe(int colour, int row, int col) {
  for (int above = 0; above < row; above++) {
    int gap = q[colour][above] - col;
    if (gap == 0 || gap == row - above || gap == above - row) return false;
  }
  return b[row][col];
}

void go(int colour, int row) {
  if (row == n) {
    if (colour == 0) go(1, 0);
    else cnt++;
    return;
  }
  for (int col = 0; col < n; col++) {
    if (!safe(colour, row, col)) continue;
    q[colour][row] = col;
    go(colour, row + 1);
  }
}

int main() {
  scanf("%d", &n);
  for (int row = 0; row < n; row++)
    for (int col = 0; col < n; col++) scanf("%d", &b[row][col]);
  go(0, 0);
  printf("%lld\n", cnt);
}
