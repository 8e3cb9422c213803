// Wrong: rows are counted from 1 but their array has only 12 places, so row 12 is outside it.
#include <array>
#include <cstdio>

int n;
std::array<int, 12> queen;

void print() {
  for (int row = 0; row < n; row++) printf("%d ", queen.at(row + 1) + 1);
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
    queen.at(row + 1) = column;
    place(row + 1, straight | bit, (left | bit) >> 1, (right | bit) << 1);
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
