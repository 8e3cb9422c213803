// Runs one test of a file without a framework. It passes if it ends with the code 0.
#include <stdio.h>
#include <stdlib.h>

#include "gauntlet_report.h"

static int (*wanted_test)(int, char**);

void gauntlet_offer(const char* file, const char* name, int (*test)(int, char**)) {
  if (gauntlet_wants(file, name)) wanted_test = test;
}

static void finish_with(int code) {
  char text[64];
  snprintf(text, sizeof text, "the test ended with the code %d", code);
  if (code != 0) gauntlet_failure("", 0, text);
  gauntlet_finish(code == 0);
}

// The test file's own calls of exit come here. A student's do not, so they earn nothing.
void gauntlet_exit(int code) {
  finish_with(code);
  exit(code);
}

// The linker sends each failed assert to the second of these.
void real_assert(const char* condition, const char* file, unsigned line,
                 const char* function) __asm__("__real___assert_fail");
void wrap_assert(const char* condition, const char* file, unsigned line,
                 const char* function) __asm__("__wrap___assert_fail");

void wrap_assert(const char* condition, const char* file, unsigned line, const char* function) {
  char text[1024];
  snprintf(text, sizeof text, "assert(%s) failed", condition);
  gauntlet_failure(file, (int)line, text);
  real_assert(condition, file, line, function);
  _Exit(EXIT_FAILURE);
}

void gauntlet_prepare(void) {}

int gauntlet_run(int argc, char** argv) {
  if (wanted_test == NULL) return 1;
  const int code = wanted_test(argc, argv);
  finish_with(code);
  return code;
}
