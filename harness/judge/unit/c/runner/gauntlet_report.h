/* What the runners of all C and C++ frameworks share. unit_tests.hpp describes the two files by
 * which they talk to the judge. A teacher's flags may ask for C89, so this header keeps to it. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* Call it for each test that is not disabled, in their order. Returns whether to run that test. */
int gauntlet_wants(const char* file, const char* name);
/* Adds a failed assertion to the message. It is kept even if the test then crashes. */
void gauntlet_failure(const char* file, int line, const char* text);
void gauntlet_finish(int has_passed);
/* Fails the test and ends the program. It stands in for code that the student has not written. */
__attribute__((noreturn)) void gauntlet_lacks(const char* text);

/* Each framework's runner defines these. The first is called before any main function, and the
 * second is the main function of tests that have none. */
void gauntlet_prepare(void);
int gauntlet_run(int argc, char** argv);

/* Only for tests without a framework. */
void gauntlet_offer(const char* file, const char* name, int (*test)(int, char**));
__attribute__((noreturn)) void gauntlet_exit(int code);

#ifdef __cplusplus
}
#endif
