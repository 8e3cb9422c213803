// Finds the places that a compiler complains about.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::course_ci {

struct CompilerError {
  std::string file;
  std::int64_t line = 0;
  std::int64_t column = 0;  // 0 where the compiler gives none
  std::string message;

  bool operator==(const CompilerError&) const = default;
};

// Knows the forms of GCC, Clang, javac, Go, rustc, Free Pascal and Python. Warnings and notes are
// left out.
std::vector<CompilerError> find_compiler_errors(std::string_view output);

}  // namespace gauntlet::course_ci
