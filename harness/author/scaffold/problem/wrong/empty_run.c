// Wrong: it lets the run be empty, so it never prints less than 0.
#include <stdio.h>

int main(void) {
  int count;
  scanf("%d", &count);
  long long best = 0, ending_here = 0, value;
  while (count-- > 0 && scanf("%lld", &value) == 1) {
    ending_here = ending_here + value > 0 ? ending_here + value : 0;
    if (ending_here > best) best = ending_here;
  }
  printf("%lld\n", best);
}
