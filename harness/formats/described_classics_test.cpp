// The descriptions of the bundled classics accept just what their C++ validators accept.
#include <gtest/gtest.h>

#include <algorithm>
#include <gauntlet/program.hpp>
#include <random>

#include "../../generators/all-queens/input.hpp"
#include "../../generators/rooks/input.hpp"
#include "../../generators/two-queens/input.hpp"
#include "description/description.hpp"
#include "formats/native/problem_file.hpp"
#include "support/installation.hpp"

// In a namespace, `main` is a function like any other.
namespace rooks {
#include "../../generators/rooks/validator.cpp"
}
namespace two_queens {
#include "../../generators/two-queens/validator.cpp"
}
namespace all_queens {
#include "../../generators/all-queens/validator.cpp"
}

namespace gauntlet::formats {
namespace {

using KitValidator = void (*)(kit::Reader&, const kit::Arguments&);

bool kit_accepts(KitValidator validate, const std::string& input, const Bounds& bounds) {
  const std::vector<std::string> words = bound_arguments(bounds);
  try {
    kit::Reader reader(input);
    validate(reader, kit::Arguments({words.begin(), words.end()}));
    reader.end();
    return true;
  } catch (const kit::InvalidInput&) {
    return false;
  }
}

std::string with_damage(std::string input, std::mt19937& random) {
  const std::vector<std::string> pieces = {"",  " ", "\n", "\r", "\t", "0",  "1",      "2",
                                           "9", "-", "+",  "#",  ".",  "11", "-1 -1\n"};
  const std::size_t at = random() % (input.size() + 1);
  const std::size_t line = at == 0 ? 0 : input.rfind('\n', at - 1) + 1;
  const std::size_t length = input.find('\n', line) + 1 - line;
  switch (random() % 8) {
    case 0:
      return input.erase(line, length);
    case 1:
      return input.insert(line, input.substr(line, length));
    case 2:
      return input.substr(0, at);
    default:
      return input.replace(at, random() % 2, pieces[random() % pieces.size()]);
  }
}

// A third of the inputs are made for bounds that are too wide, or without the `require` lines.
void expect_agreement(const std::string& name, KitValidator validate) {
  const fs::path file = data_folder() / "cases" / name / "gauntlet.yaml";
  const Problem problem = parse_problem_file(read_file(file), file);
  EXPECT_LE(split_lines(problem.input).size(), 10U);
  const description::Description described(problem.input);
  const description::Description lax(replace_all(problem.input, "require", "#"));
  std::mt19937 random(3);
  int valid = 0;
  constexpr int kInputs = 10000;
  for (int i = 0; i < kInputs; ++i) {
    const Bounds& bounds = problem.groups[random() % problem.groups.size()].bounds;
    Bounds wider = bounds;
    for (auto& [bound, value] : wider) value = std::to_string(std::stoi(value) + i % 2);
    const std::vector<std::string> call = {i % 64 < 3 ? "sizes=max" : "sizes=1..4"};
    std::string input = i % 3 == 0 ? lax.generate(call, wider, random())
                                   : described.generate(call, bounds, random());
    if (i % 3 == 1) input = with_damage(input, random);
    const bool is_valid = kit_accepts(validate, input, bounds);
    valid += is_valid ? 1 : 0;
    ASSERT_EQ(!described.find_fault(input, bounds), is_valid) << input;
    ASSERT_TRUE(is_valid || i % 3 != 2) << input;
  }
  EXPECT_LT(valid, kInputs * 3 / 4);
}

TEST(DescribedClassics, Rooks) { expect_agreement("rooks", rooks::validate); }
TEST(DescribedClassics, TwoQueens) { expect_agreement("two-queens", two_queens::validate); }
TEST(DescribedClassics, AllQueens) { expect_agreement("all-queens", all_queens::validate); }

}  // namespace
}  // namespace gauntlet::formats
