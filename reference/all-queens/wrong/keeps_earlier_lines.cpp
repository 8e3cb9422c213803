// Wrong: the list of placements is not cleared, so those of earlier values of N are printed again.
#include <cstdio>

int n, queen[16], found;
char lines[30000][40];

void remember() {
  char* end = lines[found++];
  for (int row = 0; row < n; row++) end += sprintf(end, "%d ", queen[row] + 1);
}

void place(int row, int straight, int left, int right) {
  if (row == n) {
    remember();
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
    place(0, 0, 0, 0);
    for (int i = 0; i < found; i++) puts(lines[i]);
  }
}
