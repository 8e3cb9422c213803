// Wrong: the search goes column by column while the lines go row by row, so the lines come in the
// wrong order.
#include <cstdio>

int n, queen[16];

void print() {
  for (int row = 0; row < n; row++) printf("%d ", queen[row] + 1);
  printf("\n");
}

void place(int column, int straight, int left, int right) {
  if (column == n) {
    print();
    return;
  }
  for (int row = 0; row < n; row++) {
    int bit = 1 << row;
    if ((straight | left | right) & bit) continue;
    queen[row] = column;
    place(column + 1, straight | bit, (left | bit) >> 1, (right | bit) << 1);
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
