#include <cstdio>

#include "count.h"

int main() {
  int n, k;
  char board[10][10];
  while (scanf("%d %d", &n, &k) == 2 && n != -1) {
    for (int row = 0; row < n; row++) scanf("%s", board[row]);
    printf("%d\n", count(board, n, k, 0));
  }
}
