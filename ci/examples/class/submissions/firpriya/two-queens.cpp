#include <cstdio>

int n, cells[10][10], place[2][10];
long long result;

bool safe(int colour, int row, int col) {
  for (int above = 0; above < row; above++) {
    int gap = place[colour][above] - col;
    if (gap == 0 || gap == row - above || gap == above - row) return false;
  }
  return cells[row][col];
}

void solve(int colour, int row) {
  if (row == n) {
    if (colour == 0) solve(1, 0);
    else result++;
    return;
  }
  for (int col = 0; col < n; col++) {
    if (!safe(colour, row, col)) continue;
    place[colour][row] = col;
    solve(colour, row + 1);
  }
}

int main() {
  scanf("%d", &n);
  for (int row = 0; row < n; row++)
    for (int col = 0; col < n; col++) scanf("%d", &cells[row][col]);
  solve(0, 0);
  printf("%lld\n", result);
}
