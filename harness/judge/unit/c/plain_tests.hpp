// Makes cases of test files that use no framework.
#pragma once

#include "source/sources.hpp"

namespace gauntlet::judge::c_tests {

// Returns the files with code that offers each test to runner/plain.c. Every line keeps its number.
//
// A file's tests are its functions such as `void test_pop(void)`, if it has no main function or one
// that only calls them and prints. Any other main function may prepare the tests or count their
// failures, so it is one test as a whole. Where the tests are not clear, that is an InputError.
source::Sources with_offers(source::Sources tests, const source::Sources& provided);

// The names that those files offer, as lines "FILE\tNAME".
std::string offered_tests(const source::Sources& tests);

}  // namespace gauntlet::judge::c_tests
