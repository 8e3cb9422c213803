#include <cstdio>

int n, a[10][10], x[2][10];
long long answer;

bool safe(int colour, int row, int col) {
  for (int above = 0; above < row; above++) {
    int gap = x[colour][above] - col;
    if (gap == 0 || gap == row - above || gap == above - row) return false;
  }
  return a[row][col] && (colour == 0 || x[0][row] != col);
}

void backtrack(int colour, int row) {
  if (row == n) {
    if (colour == 0) backtrack(1, 0);
    else answer++;
    return;
  }
  for (int col = 0; col < n; col++) {
    if (!safe(colour, row, col)) continue;
    x[colour][row] = col;
    backtrack(colour, row + 1);
  }
}

int main() {
  scanf("%d", &n);
  for (int row = 0; row < n; row++)
    for (int col = 0; col < n; col++) scanf("%d", &a[row][col]);
  backtrack(0, 0);
  printf("%lld\n", answer);
}
