#include <stdio.h>
#include <stdlib.h>

static size_t length(const char* word) { return *word == '\0' ? 0 : 1 + length(word + 1); }

int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    const size_t size = length(argv[i]);
    char* reversed = calloc(size + 1, 1);
    if (reversed == NULL) return 1;
    for (size_t at = 0; at < size; ++at) reversed[at] = argv[i][size - 1 - at];
    puts(reversed);
    free(reversed);
  }
  return 0;
}
