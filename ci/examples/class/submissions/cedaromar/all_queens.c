#include <stdbool.h>
#include <stdio.h>

int n, at[16];
bool busy[16], rising[32], falling[32];

void place(int row) {
  if (row == n) {
    for (int i = 0; i < n; i++) printf("%d ", at[i] + 1);
    printf("\n");
    return;
  }
  for (int col = 0; col < n; col++) {
    if (busy[col] || rising[row + col] || falling[row - col + n]) continue;
    busy[col] = rising[row + col] = falling[row - col + n] = true;
    at[row] = col;
    place(row + 1);
    busy[col] = rising[row + col] = falling[row - col + n] = false;
  }
}

int main(void) {
  int tests;
  scanf("%d", &tests);
  while (tests--) {
    scanf("%d", &n);
    place(0);
  }
}
