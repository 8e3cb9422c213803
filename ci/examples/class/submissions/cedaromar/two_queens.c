#include <stdbool.h>
#include <stdio.h>

int n, map[10][10], at[2][10];
long long ways;

bool safe(int colour, int row, int col) {
  for (int above = 0; above < row; above++) {
    int gap = at[colour][above] - col;
    if (gap == 0 || gap == row - above || gap == above - row) return false;
  }
  return map[row][col] && (colour == 0 || at[0][row] != col);
}

void place(int colour, int row) {
  if (row == n) {
    if (colour == 0) place(1, 0);
    else ways++;
    return;
  }
  for (int col = 0; col < n; col++) {
    if (!safe(colour, row, col)) continue;
    at[colour][row] = col;
    place(colour, row + 1);
  }
}

int main(void) {
  scanf("%d", &n);
  for (int row = 0; row < n; row++)
    for (int col = 0; col < n; col++) scanf("%d", &map[row][col]);
  place(0, 0);
  printf("%lld\n", ways);
}
