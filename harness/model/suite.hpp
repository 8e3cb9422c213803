// A problem with every case built.
#pragma once

#include "model/problem.hpp"

namespace gauntlet::inline model {

struct TestCase {
  std::string name;
  Content input;
  Content answer;
  std::string input_hash;
  std::string answer_hash;
  std::uint64_t seed = 0;                      // that its generator was given
  std::shared_ptr<const CaseOptions> options;  // null for most cases
  std::string options_hash;
};

inline const CaseOptions& options_of(const TestCase& test) {
  static const CaseOptions usual;
  return test.options ? *test.options : usual;
}

struct Suite {
  Problem problem;
  std::vector<std::vector<TestCase>> cases;  // in step with the problem's groups and their cases
  std::optional<std::string> seed;
  std::string hash;  // of the names, inputs and answers
};

}  // namespace gauntlet::inline model
