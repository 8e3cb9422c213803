#include <cstdio>

int n, file[16];
bool column[16], rising[32], falling[32];

void extend(int row) {
  if (row == n) {
    for (int i = 0; i < n; i++) printf("%d ", file[i] + 1);
    printf("\n");
    return;
  }
  for (int col = 0; col < n; col++) {
    if (column[col] || rising[row + col] || falling[row - col + n]) continue;
    column[col] = rising[row + col] = falling[row - col + n] = true;
    file[row] = col;
    extend(row + 1);
    column[col] = rising[row + col] = falling[row - col + n] = false;
  }
}

int main() {
  int tests;
  scanf("%d", &tests);
  while (tests--) {
    scanf("%d", &n);
    extend(0);
  }
}
