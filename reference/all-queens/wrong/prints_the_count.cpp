// Wrong: the number of placements is printed after them.
#include <cstdio>

int n, queen[16], found;

void print() {
  for (int row = 0; row < n; row++) printf("%d ", queen[row] + 1);
  printf("\n");
}

void place(int row, int straight, int left, int right) {
  if (row == n) {
    print();
    found++;
    return;
  }
  for (int column = 0; column < n; column++) {
    int bit = 1 << column;
    if ((straight | left | right) & bit) continue;
    queen[row] = column;
    place(row + 1, straight | bit, (left | bit) >> 1, (right | bit) << 1);
  }
}

int main() {
  int t;
  scanf("%d", &t);
  while (t--) {
    scanf("%d", &n);
    found = 0;
    place(0, 0, 0, 0);
    printf("%d\n", found);
  }
}
