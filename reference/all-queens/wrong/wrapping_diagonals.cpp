// Wrong: the diagonals wrap around the edges of the board, so queens attack squares that they
// cannot reach.
#include <cstdio>

int n, queen[16];

void print() {
  for (int row = 0; row < n; row++) printf("%d ", queen[row] + 1);
  printf("\n");
}

void place(int row, int straight, int left, int right) {
  if (row == n) {
    print();
    return;
  }
  for (int column = 0; column < n; column++) {
    int bit = 1 << column;
    if ((straight | left | right) & bit) continue;
    queen[row] = column;
    int l = left | bit, r = right | bit;
    place(row + 1, straight | bit, l >> 1 | (l & 1) << (n - 1), (r << 1 | r >> (n - 1)) % (1 << n));
  }
}

int main() {
  int t;
  scanf("%d", &t);
  while (t--) {
    scanf("%d", &n);
    place(0, 0, 0, 0);
  }
}
