// The model solution. Its output is the answer to each case.
#include <stdio.h>

int main(void) {
  int count = 0;
  long long ending_here = 0;
  if (scanf("%d %lld", &count, &ending_here) != 2) return 1;
  long long best = ending_here;
  for (int i = 1; i < count; ++i) {
    long long value = 0;
    if (scanf("%lld", &value) != 1) return 1;
    ending_here = ending_here > 0 ? ending_here + value : value;
    if (ending_here > best) best = ending_here;
  }
  printf("%lld\n", best);
  return 0;
}
