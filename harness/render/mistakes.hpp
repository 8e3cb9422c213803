// Puts the students of a class who made the same mistake together.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/result.hpp"

namespace gauntlet::render {

struct Mistake {
  std::size_t problem = 0;
  std::string label;  // It is not escaped. That of a fix has its first student's code in backticks.
  bool has_fix = false;
  std::vector<std::size_t> students;  // Indexes into the class, in its order.
};

// Two students made the same mistake if their fixes are the same but for the names of variables and
// spacing. Without a fix they must have the same diagnosis, or else fail the same case in the same
// way. The most common mistake comes first.
std::vector<Mistake> mistakes_of(const Report& report, const ClassRecord& course);

}  // namespace gauntlet::render
