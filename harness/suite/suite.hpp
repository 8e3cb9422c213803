// A problem's cases, generated, validated and answered.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/progress.hpp"
#include "model/problem.hpp"
#include "program/workshop.hpp"

namespace gauntlet {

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

const CaseOptions& options_of(const TestCase& test);

struct Suite {
  Problem problem;
  std::vector<std::vector<TestCase>> cases;  // in step with the problem's groups and their cases
  std::optional<std::string> seed;
  std::string hash;  // of the names, inputs and answers
};

// Keeps only these groups, and these cases (NAME or GROUP/NAME); an empty list keeps all. A `sum`
// group's points shrink with its cases. An unknown name is an InputError.
Problem select_cases(Problem problem, const std::vector<std::string>& groups,
                     const std::vector<std::string>& cases);

// With every case again.
Problem unselected(Problem problem);

// Keeps one group, and replaces its cases with `count` new ones from its random recipes.
Problem random_cases(Problem problem, const std::string& group_name, std::size_t count);

// Generated cases come from the cache where they can. `seed` changes those that are not fixed.
Suite build_suite(Workshop& workshop, Problem problem,
                  const std::optional<std::string>& seed = std::nullopt,
                  const Progress& progress = ignore_progress);

// Writes FOLDER/GROUP/CASE.in and .ans.
void write_cases(const Suite& suite, const fs::path& folder);

}  // namespace gauntlet
