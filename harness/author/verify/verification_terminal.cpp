#include <fmt/core.h>

#include <algorithm>

#include "author/verify/verification.hpp"
#include "render/details.hpp"
#include "render/table.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::author {
namespace {

// The terminal shows only this many. The report has them all.
constexpr std::size_t kFindingsShown = 10;
constexpr std::size_t kCatchersShown = 2;

render::Ink ink_of_check(const Check& check) {
  if (!check.errors.empty()) return render::Ink::red;
  if (!check.warnings.empty()) return render::Ink::yellow;
  return check.skipped ? render::Ink::faint : render::Ink::green;
}

std::string checks_table(const std::vector<Check>& checks, bool colour) {
  std::vector<std::vector<render::Cell>> rows;
  rows.reserve(checks.size());
  for (const Check& check : checks) {
    rows.push_back({{check.name}, {status_of(check), ink_of_check(check)}, {check.summary}});
  }
  return render::format_table({{"Check"}, {"Result"}, {"Detail"}}, std::move(rows), colour);
}

std::string catchers_text(const std::vector<std::string>& cases) {
  if (cases.size() <= kCatchersShown) return join(cases, ", ");
  return fmt::format("{} and {} more", cases.front(), cases.size() - 1);
}

// The folder that holds all the solutions. It is left out of the table, to keep that narrow.
fs::path shared_folder(const std::vector<JudgedSolution>& solutions) {
  fs::path folder = fs::path(solutions.front().name).parent_path();
  for (const JudgedSolution& solution : solutions) {
    while (!folder.empty() && !solution.name.starts_with(folder.string() + '/')) {
      folder = folder == folder.parent_path() ? fs::path() : folder.parent_path();
    }
  }
  return folder;
}

std::string solutions_table(const std::vector<JudgedSolution>& solutions, bool colour) {
  if (solutions.empty()) return "";
  const fs::path folder = shared_folder(solutions);
  std::vector<std::vector<render::Cell>> rows;
  for (const JudgedSolution& solution : solutions) {
    const Result& result = solution.result;
    const bool as_declared = has(solution.declared.verdicts, result.verdict);
    rows.push_back({{fs::path(solution.name).lexically_proximate(folder)},
                    {solution.declared.step > 0 ? std::to_string(solution.declared.step) : ""},
                    {name_of(result.verdict), as_declared ? render::Ink::green : render::Ink::red},
                    {render::score_words(result.grade)},
                    {catchers_text(solution.caught_by)}});
  }
  return '\n' + render::format_table(
                    {{"Solution"}, {"Step", true}, {"Verdict"}, {"Score", true}, {"Caught by"}},
                    std::move(rows), colour);
}

std::string place_of(const SourceChange& change) {
  return fmt::format("{}:{}:{}", fs::path(change.file).filename().string(), change.line,
                     change.column);
}

std::string survivors_table(const std::vector<SourceChange>& survivors, bool colour) {
  if (survivors.empty()) return "";
  std::vector<std::vector<render::Cell>> rows;
  rows.reserve(survivors.size());
  for (const SourceChange& change : survivors) {
    rows.push_back({{place_of(change)},
                    {excerpt(change.description, 40)},
                    {excerpt(change.before, 60), render::Ink::faint}});
  }
  return "\nThese mutants pass every case, and no input was found that exposes them:\n" +
         render::format_table({{"Place"}, {"Change"}, {"In"}}, std::move(rows), colour);
}

std::string holes_text(const std::vector<Hole>& holes, bool colour) {
  std::string text;
  for (std::size_t i = 0; i < std::min(holes.size(), kFindingsShown); ++i) {
    const SourceChange& change = holes[i].change;
    text += fmt::format(
        "\n{}\n  - {}\n  + {}\n{}",
        render::paint("Hole at " + printable_line(place_of(change)), render::Ink::bold, colour),
        printable_line(excerpt(change.before, 200)), printable_line(excerpt(change.after, 200)),
        render::describe_submission({.counterexample = holes[i].counterexample}));
  }
  return text;
}

std::string findings_text(const std::vector<Diagnostic>& findings, const std::string& label) {
  std::string text;
  for (std::size_t i = 0; i < std::min(findings.size(), kFindingsShown); ++i) {
    text += fmt::format("{}: {}\n", label, printable(describe(findings[i])));
  }
  if (findings.size() > kFindingsShown) {
    text += fmt::format("… and {} more, which --report lists.\n", findings.size() - kFindingsShown);
  }
  return text;
}

}  // namespace

std::string to_terminal(const Verification& verification, bool colour) {
  const std::string name = printable_line(verification.problem);
  std::string text = render::paint(name, render::Ink::bold, colour) + '\n' +
                     checks_table(verification.checks, colour) +
                     solutions_table(verification.solutions, colour);
  if (verification.mutation) {
    text += survivors_table(verification.mutation->survivors, colour);
    text += holes_text(verification.mutation->holes, colour);
  }
  text += '\n';

  std::size_t errors = 0;
  std::size_t warnings = 0;
  for (const Check& check : verification.checks) {
    text += findings_text(check.errors, render::paint("error", render::Ink::red, colour));
    text += findings_text(check.warnings, render::paint("warning", render::Ink::yellow, colour));
    errors += check.errors.size();
    warnings += check.warnings.size();
  }
  return text + fmt::format("{} is {}: {}, {}.\n", name,
                            errors == 0 ? render::paint("sound", render::Ink::green, colour)
                                        : render::paint("not sound", render::Ink::red, colour),
                            plural(errors, "error"), plural(warnings, "warning"));
}

}  // namespace gauntlet::author
