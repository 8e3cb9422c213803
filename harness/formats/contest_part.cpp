#include "formats/contest_part.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace gauntlet::formats {
namespace {

const char* key_of_kind(const Group& group) {
  if (!group.tests.empty()) return "unit tests";
  if (!group.memcheck.empty()) return "'memcheck'";
  return group.command.empty() ? "'forbid' or 'require'" : "'command'";
}

// Empty if a right program would still pass the case.
std::string why_case_cannot_stay(const Case& test) {
  if (!test.run.shell_line.empty()) return "a shell line under 'run'";
  if (!test.want.exit.allows(0)) return "an exit code other than 0";
  return test.want.output_rule ? "a case without a whole answer" : "";
}

void add_loss(ExportLosses& losses, const std::string& loss) {
  if (!has(losses, loss)) losses.push_back(loss);
}

void keep_plain_cases(Group& group, ExportLosses& losses) {
  std::erase_if(group.cases, [&](const Case& test) {
    const std::string reason = why_case_cannot_stay(test);
    if (reason.empty()) return false;
    losses.push_back(fmt::format("Case {} is left out, since the format cannot hold {}.",
                                 label_of(group, test), reason));
    return true;
  });
  if (group.scoring == Scoring::deduct) {
    add_loss(losses, "Cases earn their share of the points, and deduct none.");
    group.scoring = Scoring::sum;
  }
  for (Case& test : group.cases) {
    if (test.want.errors) add_loss(losses, "Standard error is not checked.");
    if (!test.want.writes.empty()) add_loss(losses, "The files under 'writes' are not checked.");
    if (test.want.exit.kind == ExitRule::Kind::any) add_loss(losses, "The exit code must be 0.");
    if (test.want.passing_exit) add_loss(losses, "No exit code passes a case by itself.");
    if (!test.hint.empty()) add_loss(losses, "The hints are left out.");
    CompareMode& mode = test.check.comparison.mode;
    if (!allows_prompts(mode)) continue;
    add_loss(losses, fmt::format("The mode '{}' becomes 'tokens', so prompts and other words will "
                                 "fail right programs.",
                                 name_of(mode)));
    mode = CompareMode::tokens;
  }
}

}  // namespace

Problem contest_part(Problem problem, ExportLosses& losses) {
  for (Group& group : problem.groups) {
    if (group.has_data_cases()) {
      keep_plain_cases(group, losses);
      continue;
    }
    losses.push_back(fmt::format("Group {} (worth {}) is left out, since the format has no {}.",
                                 group.name, format_number(group.points), key_of_kind(group)));
    group.cases.clear();
  }
  std::erase_if(problem.groups, [](const Group& group) { return group.cases.empty(); });
  if (problem.groups.empty()) {
    throw InputError(problem.file,
                     "the format can hold none of its cases\n  " + join(losses, "\n  "),
                     "Use --format gauntlet.");
  }
  if (!problem.submit.empty()) {
    losses.emplace_back(
        "Students' files do not get the names under 'submit', and keep their main.");
  }
  if (!problem.build.empty()) losses.emplace_back("The rules under 'build' are left out.");
  if (!problem.starter.empty()) losses.emplace_back("The starter is left out.");
  return problem;
}

}  // namespace gauntlet::formats
