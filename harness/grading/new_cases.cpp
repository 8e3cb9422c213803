#include "grading/new_cases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "explain/search.hpp"
#include "grading/graded_sources.hpp"
#include "render/class_words.hpp"

namespace gauntlet::grading {
namespace {

// This file shows that the folder is Gauntlet's.
constexpr const char* kNewCasesMark = ".gauntlet-new-cases";

}  // namespace

bool has_new_cases(const fs::path& class_folder) {
  return fs::exists(class_folder / kNewCasesFolder / kNewCasesMark);
}

void write_new_cases(const fs::path& class_folder, const std::set<fs::path>& inputs,
                     const Report& report, ClassRecord& course) {
  SourceBytes files;
  for (const Result& result : report.results) {
    const std::optional<Counterexample>& example = result.grading.challenge;
    if (!example || !explain::is_whole(*example)) continue;
    const std::string stem =
        problem_folder_name(result.problem) + "/" + render::name_of_case(*example);
    files[stem + ".in"] = example->input;
    files[stem + ".ans"] = example->expected;
  }
  const fs::path folder = class_folder / kNewCasesFolder;
  const fs::path real = fs::weakly_canonical(folder);
  const bool is_ours =
      (!fs::exists(folder) || has_new_cases(class_folder)) &&
      std::ranges::none_of(inputs, [&](const fs::path& one) { return is_within(one, real); });
  if (is_ours) {
    if (!files.empty()) files[kNewCasesMark] = "format: gauntlet-new-cases/1\n";
    write_sources(folder, files);
  } else if (!files.empty()) {
    course.notices.push_back(
        {.text = fmt::format("The folder {}/ was not made by Gauntlet, or holds this run's input, "
                             "so the cases to add were not written there",
                             kNewCasesFolder),
         .remedy = "Move it away, or name another folder with --out."});
  }
}

}  // namespace gauntlet::grading
