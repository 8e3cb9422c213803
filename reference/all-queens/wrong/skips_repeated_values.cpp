// Wrong: a value of N that has come before prints nothing.
#include <cstdio>

int n, queen[16];
bool done[16];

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
    place(row + 1, straight | bit, (left | bit) >> 1, (right | bit) << 1);
  }
}

int main() {
  int t;
  scanf("%d", &t);
  while (t--) {
    scanf("%d", &n);
    if (!done[n]) place(0, 0, 0, 0);
    done[n] = true;
  }
}
