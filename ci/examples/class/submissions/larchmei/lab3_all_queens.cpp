#include <cstdio>

int n, x[16];
bool mark[16], rising[32], falling[32];

void backtrack(int row) {
  if (row == n) {
    for (int i = 0; i < n; i++) printf("%d ", x[i]);
    printf("\n");
    return;
  }
  for (int col = 0; col < n; col++) {
    if (mark[col] || rising[row + col] || falling[row - col + n]) continue;
    mark[col] = rising[row + col] = falling[row - col + n] = true;
    x[row] = col;
    backtrack(row + 1);
    mark[col] = rising[row + col] = falling[row - col + n] = false;
  }
}

int main() {
  int tests;
  scanf("%d", &tests);
  while (tests--) {
    scanf("%d", &n);
    backtrack(0);
  }
}
