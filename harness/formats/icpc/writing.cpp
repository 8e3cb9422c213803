#include "formats/icpc/writing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/reading.hpp"
#include "source/sources.hpp"
#include "support/text.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::formats {

fs::path copy_program(const fs::path& program, const fs::path& folder) {
  const source::Sources sources = source::read_trusted_sources(program);
  const bool is_single = !sources.main.empty() && sources.files.size() == 1;
  const std::string stem = portable_name(program.stem().native());
  const std::string ending = is_single ? program.extension().string() : "";
  const auto is_taken = [&](const std::string& name) {
    std::error_code none_yet;
    return std::ranges::any_of(fs::directory_iterator(folder, none_yet),
                               [&](const fs::path& other) { return other.stem() == name; });
  };
  // The format knows a program by its name without the ending.
  std::string name = stem;
  if (is_taken(name) && !ending.empty()) name += "_" + ending.substr(1);
  for (int copy = 2; is_taken(name); ++copy) name = fmt::format("{}_{}", stem, copy);

  // A Java file has to keep its name.
  const bool as_file = is_single && (ending != ".java" || name == program.stem());
  fs::path target = folder / (as_file ? name + ending : name);
  for (const auto& [file, bytes] : sources.files) {
    write_program_file(as_file ? target : target / file, bytes);
  }
  return target;
}

std::string portable_name(std::string_view name) {
  std::string portable(name);
  std::ranges::replace_if(
      portable, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  return portable.empty() || portable.front() == '-' ? "_" + portable : portable;
}

Scoring plain_scoring(const Problem& problem, const Group& group) {
  const bool all_or_nothing =
      group.scoring == Scoring::min || group.on_failure == OnFailure::forfeit;
  return all_or_nothing && !problem.checker() ? Scoring::pass_fail : group.scoring;
}

std::string yaml_list(const std::vector<std::string>& words) {
  std::vector<std::string> quoted(words.size());
  std::ranges::transform(words, quoted.begin(), yaml_string);
  return "[" + join(quoted, ", ") + "]";
}

bool fits_default_validator(const Problem& problem) {
  const auto fits = [](const Case& test) {
    const Comparison& rules = test.check.comparison;
    return rules.mode != CompareMode::unordered && rules.mode != CompareMode::layout &&
           !rules.exact_integers && !rules.loose_line_ends;
  };
  return std::ranges::all_of(
      problem.groups, [&](const Group& group) { return std::ranges::all_of(group.cases, fits); });
}

}  // namespace gauntlet::formats
