// It reports errors, but exits with 0.
#include <stdio.h>

int main(int argc, char** argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: %s FROM TO\n", argv[0]);
    return 0;
  }
  if (!freopen(argv[1], "r", stdin) || !freopen(argv[2], "w", stdout)) {
    fputs("cannot open a file\n", stderr);
    return 0;
  }
  int lines = 0;
  int last = '\n';
  for (int next = getchar(); next != EOF; next = getchar()) {
    if (last == '\n') printf("%d ", ++lines);
    last = putchar(next);
  }
  return 0;
}
