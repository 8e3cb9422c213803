#include "count.h"

int count(char board[][10], int rows, int k, int used) {
  if (k == 0) return 1;
  if (rows < k) return 0;
  int ways = count(board, rows - 1, k, used);
  for (int col = 0; board[rows - 1][col]; col++) {
    if (board[rows - 1][col] == '#' && !(used >> col & 1)) {
      ways += count(board, rows - 1, k - 1, used | 1 << col);
    }
  }
  return ways;
}
