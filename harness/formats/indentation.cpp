#include "formats/indentation.hpp"

#include <string>

#include "formats/plain/file_kinds.hpp"
#include "support/text.hpp"

namespace gauntlet::formats {
namespace {

// Every command that loads a problem asks, so only the starts of some answers are read.
constexpr std::size_t kMostAnswersOfGroup = 500;
constexpr std::size_t kAnswerStart = 32 << 10;

bool has_indented_line(const Content& answer) {
  const std::string text = answer.file.empty() ? answer.text.substr(0, kAnswerStart)
                                               : start_if_readable(answer.file, kAnswerStart);
  bool at_line_start = true;
  bool is_indented = false;
  for (const char c : without_bom(text)) {
    if (c == '\0') continue;  // half of a character in UTF-16
    if (c == '\n' || c == '\r') {
      at_line_start = true;
      is_indented = false;
    } else if (is_space(c)) {
      is_indented = at_line_start;
    } else if (is_indented) {
      return true;
    } else {
      at_line_start = false;
    }
  }
  return false;
}

}  // namespace

std::optional<Diagnostic> find_ignored_indentation(const Problem& problem) {
  if (problem.checker()) return std::nullopt;
  for (const Group& group : problem.groups) {
    const std::size_t step = 1 + (group.cases.size() / (kMostAnswersOfGroup + 1));
    for (std::size_t i = 0; i < group.cases.size(); i += step) {
      const Case& test = group.cases[i];
      if (test.origin.chosen_mode || test.check.comparison.mode != CompareMode::lines) continue;
      if (!has_indented_line(test.want.output)) continue;
      return Diagnostic{
          .file = problem.file,
          .cause = "the answer of " + label_of(group, test) +
                   " has indented lines, but the default comparison ignores indentation",
          .remedy =
              "If it counts, pass --compare layout or exact, or write 'compare: layout' in a "
              "gauntlet.yaml. If not, choose 'lines' in the same way."};
    }
  }
  return std::nullopt;
}

}  // namespace gauntlet::formats
