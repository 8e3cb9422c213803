#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    size_t size = strlen(argv[i]);
    char* reversed = malloc(size);
    for (size_t at = 0; at < size; ++at) reversed[at] = argv[i][size - 1 - at];
    reversed[size] = '\0';
    puts(reversed);
  }
  return 0;
}
