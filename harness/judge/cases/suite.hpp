// A problem's cases, generated, validated and answered.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compile/resources.hpp"
#include "model/problem.hpp"
#include "support/progress.hpp"

namespace gauntlet::judge {

// Keeps only these groups, and these cases (NAME or GROUP/NAME); an empty list keeps all. A `sum`
// group's points shrink with its cases. An unknown name is an InputError.
Problem select_cases(Problem problem, const std::vector<std::string>& groups,
                     const std::vector<std::string>& cases);

// With every case again.
Problem unselected(Problem problem);

// Keeps one group, and replaces its cases with `count` new ones from its random recipes.
Problem random_cases(Problem problem, const std::string& group_name, std::size_t count);

// A case that is built already may be built again, with another seed.
// Generated cases come from the cache where they can. `seed` changes those that are not fixed.
Suite build_suite(compile::Resources& resources, Problem problem,
                  const std::optional<std::string>& seed = std::nullopt,
                  const Progress& progress = ignore_progress);

}  // namespace gauntlet::judge
