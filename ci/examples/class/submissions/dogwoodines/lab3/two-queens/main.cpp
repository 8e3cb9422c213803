#include <cstdio>

int n, open[10][10], file[2][10];
long long count;

bool safe(int colour, int row, int col) {
  for (int above = 0; above < row; above++) {
    int gap = file[colour][above] - col;
    if (gap == 0 || gap == row - above || gap == above - row) return false;
  }
  return open[row][col] && (colour == 0 || file[0][row] != col);
}

void extend(int colour, int row) {
  if (row == n) {
    if (colour == 0) extend(1, 0);
    else count++;
    return;
  }
  for (int col = 0; col < n; col++) {
    if (!safe(colour, row, col)) continue;
    file[colour][row] = col;
    extend(colour, row + 1);
  }
}

int main() {
  scanf("%d", &n);
  for (int row = 0; row < n; row++)
    for (int col = 0; col < n; col++) scanf("%d", &open[row][col]);
  extend(0, 0);
  printf("%lld\n", count);
}
