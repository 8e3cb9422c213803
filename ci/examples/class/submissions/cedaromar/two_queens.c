#include <stdio.h>

typedef unsigned long long Squares;
static Squares open, found[100];
static int n, count;

static void place(int y, int down, int left, int right, Squares mine) {
  if (y == n) found[count++] = mine;
  int choices = y < n ? (open >> 8 * y & 255) & ~(down | left | right) : 0;
  while (choices) {
    int bit = choices & -choices;
    choices -= bit;
    place(y + 1, down | bit, (left | bit) << 1, (right | bit) >> 1, mine | (Squares)bit << 8 * y);
  }
}

int main(void) {
  int ways = 0, value;
  scanf("%d", &n);
  for (int i = 0; scanf("%d", &value) == 1; ++i) open |= (Squares)value << (i / n * 8 + i % n);
  place(0, 0, 0, 0, 0);
  for (int i = 0; i < count * count; ++i) ways += !(found[i / count] & found[i % count]);
  printf("%d\n", ways);
  return 0;
}
