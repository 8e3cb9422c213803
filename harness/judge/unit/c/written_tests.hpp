// Finds the tests in the text of a file, without compiling it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/unit/c/kits.hpp"
#include "source/code.hpp"

namespace gauntlet::judge::c_tests {

struct WrittenTest {
  std::string name;  // as its runner spells it; empty if it is disabled, or has no one name
  std::size_t head = 0;
  std::size_t open = 0;  // the tokens of the braces around its body
  std::size_t close = 0;
};

struct WrittenTests {
  std::vector<WrittenTest> tests;
  int unclear_line = 0;  // use first_unclear_line, which also knows of #if
};

// For `plain`, these are the functions such as `void test_pop(void)`.
WrittenTests find_written_tests(const source::Code& code, const Kit& kit);

// The first line of a file that only the compiler can tell to be a test or not, or 0.
int first_unclear_line(std::string_view text, const Kit& kit);

// The main function, if the file has one.
std::optional<WrittenTest> find_main(const source::Code& code);

// A literal of C that holds this text.
std::string c_literal(std::string_view text);

}  // namespace gauntlet::judge::c_tests
