// Wrong: the search ends at the first placement.
#include <cstdio>

int n, queen[16];
bool done;

void print() {
  for (int row = 0; row < n; row++) printf("%d ", queen[row] + 1);
  printf("\n");
}

void place(int row, int straight, int left, int right) {
  if (row == n) {
    if (!done) print();
    done = true;
    return;
  }
  for (int column = 0; column < n && !done; column++) {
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
    done = false;
    place(0, 0, 0, 0);
  }
}
