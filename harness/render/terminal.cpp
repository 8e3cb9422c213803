#include "render/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <span>
#include <utility>

#include "render/details.hpp"
#include "render/table.hpp"
#include "support/installation.hpp"
#include "support/printable.hpp"

namespace gauntlet::render {
namespace {

// Appends the cells for cases passed, the longest CPU time and the highest memory.
void add_figures(std::vector<Cell>& row, std::span<const GroupResult> groups) {
  std::size_t cases = 0;
  std::size_t passed = 0;
  CaseResult peak;
  for (const GroupResult& group : groups) {
    cases += group.cases.size();
    for (const CaseResult& result : group.cases) {
      if (result.verdict == Verdict::AC) ++passed;
      peak.cpu_ms = std::max(peak.cpu_ms, result.cpu_ms);
      peak.memory_kib = std::max(peak.memory_kib, result.memory_kib);
    }
  }
  const bool measured = was_measured(peak);
  const double mebibytes = static_cast<double>(peak.memory_kib) / 1024;
  row.push_back({cases > 0 ? fmt::format("{}/{}", passed, cases) : ""});
  row.push_back({measured ? fmt::format("{:.{}f} ms", peak.cpu_ms, peak.cpu_ms < 10 ? 1 : 0) : ""});
  row.push_back({measured ? fmt::format("{:.1f} MiB", mebibytes) : ""});
}

std::vector<Column> with_outcome_columns(std::vector<Column> columns) {
  columns.insert(columns.end(),
                 {{"Verdict"}, {"Score", true}, {"Passed", true}, {"CPU", true}, {"Memory", true}});
  return columns;
}

Cell verdict_cell(Verdict verdict) { return {name_of(verdict), ink_of(verdict)}; }

// A stress test has no groups, so its score means nothing.
bool is_scored(const Result& result) { return !result.runs || !result.groups.empty(); }

std::string table_of_groups(const Result& result, bool colour) {
  std::vector<std::vector<Cell>> rows;
  for (const GroupResult& group : result.groups) {
    rows.push_back({{group.name}, verdict_cell(group.verdict), {score_words(group.grade)}});
    add_figures(rows.back(), {&group, 1});
  }
  return format_table(with_outcome_columns({{"Group"}}), std::move(rows), colour);
}

std::string table_of_results(const std::vector<Result>& results, bool colour) {
  const bool one_problem = std::ranges::all_of(
      results, [&](const Result& result) { return result.problem == results.front().problem; });
  std::vector<std::vector<Cell>> rows;
  for (const Result& result : results) {
    rows.push_back({{result.student},
                    {result.student.empty() ? result.submission : ""},
                    {one_problem ? "" : result.problem},
                    verdict_cell(result.verdict),
                    {is_scored(result) ? score_words(result.grade) : ""}});
    add_figures(rows.back(), result.groups);
  }
  return format_table(with_outcome_columns({{"Student"}, {"Submission"}, {"Problem"}}),
                      std::move(rows), colour);
}

// Returns a line such as "lab/rooks.cpp on rooks: WA (wrong answer), 40/100".
std::string title_of(const Result& result, bool colour) {
  const std::string& who = author_of(result);
  std::string title =
      paint(printable_line(who.empty() ? result.problem : who + " on " + result.problem), Ink::bold,
            colour) +
      ": ";
  // A search that finds nothing does not show that the program is right.
  if (!is_scored(result) && result.verdict == Verdict::AC) {
    return title + fmt::format("no failing input in {} {}\n", *result.runs,
                               result.runs == 1 ? "try" : "tries");
  }
  title += fmt::format("{} ({})", paint(name_of(result.verdict), ink_of(result.verdict), colour),
                       verdict_words(result.verdict));
  if (is_scored(result)) {
    title += ", " + score_words(result.grade);
  } else if (result.runs) {
    title += ", " + plural(static_cast<std::size_t>(*result.runs), "input") + " tried";
  }
  return title + '\n';
}

std::string indented(const std::string& text) {
  std::string shifted;
  for (const std::string& line : split_lines(text)) shifted += "  " + line + '\n';
  return shifted;
}

std::string single_result(const Result& result, bool colour) {
  std::string text = title_of(result, colour);
  if (has_run(result)) text += '\n' + indented(table_of_groups(result, colour));
  if (const std::string details = describe_first_failure(result); !details.empty()) {
    text += '\n' + indented(details);
  }
  return text;
}

}  // namespace

bool wants_colour(int descriptor) {
  return ::isatty(descriptor) == 1 && !environment_variable("NO_COLOR") &&
         environment_variable("TERM") != "dumb";
}

std::string to_terminal(const Report& report, bool colour) {
  if (report.results.empty()) return "No results.\n";
  if (report.results.size() == 1) return single_result(report.results.front(), colour);
  // The table comes last, where it is still in view when the command ends.
  std::string text;
  for (const Result& result : report.results) {
    const std::string details = describe_first_failure(result);
    if (!details.empty()) text += title_of(result, colour) + indented(details) + '\n';
  }
  return text + table_of_results(report.results, colour);
}

}  // namespace gauntlet::render
