/* Sends what the program prints at once, as the judge that this problem comes from does. */
#include <stdio.h>

__attribute__((constructor)) static void gauntlet_unbuffer(void) {
  setvbuf(stdout, NULL, _IONBF, 0);
}
