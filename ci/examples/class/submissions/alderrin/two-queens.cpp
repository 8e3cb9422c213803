#include <cstdio>

int n, board[10][10], queen[2][10];
long long total;

bool safe(int colour, int row, int col) {
  for (int above = 0; above < row; above++) {
    int gap = queen[colour][above] - col;
    if (gap == 0 || gap == row - above || gap == above - row) return false;
  }
  return board[row][col] && (colour == 0 || queen[0][row] != col);
}

void search(int colour, int row) {
  if (row == n) {
    if (colour == 0) search(1, 0);
    else total++;
    return;
  }
  for (int col = 0; col < n; col++) {
    if (!safe(colour, row, col)) continue;
    queen[colour][row] = col;
    search(colour, row + 1);
  }
}

int main() {
  scanf("%d", &n);
  for (int row = 0; row < n; row++)
    for (int col = 0; col < n; col++) scanf("%d", &board[row][col]);
  search(0, 0);
  printf("%lld\n", total);
}
