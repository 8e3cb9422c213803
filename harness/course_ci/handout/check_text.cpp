// Words the outcome of a self-check for a terminal.
#include <fmt/core.h>

#include <algorithm>

#include "course_ci/handout/case_parts.hpp"
#include "course_ci/handout/layout.hpp"
#include "course_ci/handout/self_check.hpp"
#include "render/details.hpp"
#include "render/table.hpp"
#include "support/printable.hpp"

namespace gauntlet::course_ci {
namespace {

constexpr std::size_t kFailuresInFull = 3;
constexpr std::size_t kShownKib = 64;

class FailureWriter {
 public:
  FailureWriter(const Problem& problem, const CheckDisplay& display)
      : problem_(problem), display_(display) {}

  std::string text_of(Result result) && {
    for (std::size_t g = 0; g < result.groups.size(); ++g) {
      add_group(problem_.groups.at(g), result.groups[g]);
    }
    if (!in_brief_.empty()) text_ += "These failed too; --all shows them in full:\n" + in_brief_;
    const std::string compiler_output = std::exchange(result.compiler_output, "");
    // They advise the teacher.
    result.flags.clear();
    text_ += render::describe_submission(result);
    if (render::is_failure(result.verdict)) add_if_any("The compiler said", compiler_output);
    return std::move(text_);
  }

 private:
  void add_group(const Group& group, const GroupResult& result) {
    if (result.verdict == Verdict::SKIPPED) text_ += render::describe_group(result);
    for (std::size_t i = 0; i < result.cases.size(); ++i) {
      const CaseResult& failed = result.cases[i];
      if (!render::is_failure(failed.verdict) || failed.verdict == Verdict::CE) continue;
      const Case& test = group.cases.at(i);
      // A broken rule is short, and says something that no other case does.
      if (display_.every_failure || group.reads_source() || shown_++ < kFailuresInFull) {
        add_case(group, test, failed);
      } else {
        in_brief_ +=
            "  " + render::describe_case(label_of(group, test), {.verdict = failed.verdict});
      }
    }
  }

  void add_case(const Group& group, const Case& test, const CaseResult& failed) {
    const std::string label = label_of(group, test);
    text_ += render::describe_case(
        label,
        {.verdict = failed.verdict, .message = failed.message, .difference = failed.difference});
    const Group& base = base_of(problem_, group);
    const std::string stem = pages_folder_of(problem_) / sample_stem_of(base, test);
    for (const auto& parts : {given_parts(problem_, test), expected_parts(test)}) {
      for (const CasePart& part : parts) add_block(part.label, part.content, stem + part.ending);
    }
    const std::string kept = display_.kept_output / problem_.name / label;
    if (test.probe.kind == Probe::Kind::output && fs::exists(kept + ".out")) {
      add_block("Your output", Content::of_file(kept + ".out"));
    }
    for (const auto& [name, wanted] : test.want.writes) {
      const fs::path written = kept + ".writes/" + name;
      if (fs::exists(written)) add_block("Your file " + name, Content::of_file(written));
    }
    add_if_any("Your standard error", failed.error_output);
    if (test.check.checker && test.check.checker->interactive) {
      text_ +=
          "The dialogue is not shown; print to standard error to follow it. Your input ends when\n"
          "the judge stops, so an end-of-input error may only be a result of the verdict above.\n";
    }
    add_if_any("Hint", failed.hint);
    text_ += '\n';
  }

  void add_if_any(const std::string& label, const std::string& text) {
    if (!text.empty()) add_block(label, Content::of_text(text));
  }

  // The lines are not indented, so that they can be copied as they are.
  void add_block(const std::string& label, const Content& content, const std::string& file = "") {
    const PartText start = start_of(content, kShownKib << 10);
    std::string remark = start.text.empty() ? ": nothing" : "";
    if (start.is_binary) remark = ": not text";
    if (start.is_cut) remark = fmt::format(": only the first {} KiB", kShownKib);
    if ((start.is_cut || start.is_binary) && !file.empty()) remark += "; see " + file;
    text_ +=
        render::paint(printable_line("--- " + label + remark), render::Ink::bold, display_.colour) +
        '\n' + printable(start.text);
    if (!text_.ends_with('\n')) text_ += '\n';
  }

  const Problem& problem_;
  const CheckDisplay& display_;
  std::string text_;
  std::string in_brief_;
  std::size_t shown_ = 0;
};

std::vector<render::Cell> row_of(const Problem& problem, const Result& result) {
  std::size_t passed = 0;
  for (const GroupResult& group : result.groups) {
    passed += std::ranges::count(group.cases, Verdict::AC, &CaseResult::verdict);
  }
  std::string words = render::verdict_words(result.verdict);
  if (result.verdict == Verdict::AC) words = "passed";
  if (result.verdict == Verdict::MISSING) words = "no file";
  return {{problem.name},
          {result.submission},
          {words, render::ink_of(result.verdict)},
          {fmt::format("{} of {}", passed, count_cases(problem))}};
}

std::string closing_words(const CheckPlan& plan, const Report& report) {
  std::string text;
  if (std::ranges::count(report.results, Verdict::MISSING, &Result::verdict) > 0) {
    text +=
        fmt::format("Put your files in {}/PROBLEM/, or name them: sh check FILE...\n", kWorkFolder);
  }
  if (!plan.without_public_cases.empty()) {
    text += "Not checked, since all cases are hidden: " +
            printable_line(join(plan.without_public_cases, ", ")) + ".\n";
  }
  text += "This is not your grade, and nothing was submitted.";
  if (plan.with_hidden_cases.empty()) return text + '\n';
  return text + " Hidden cases count too, for " +
         printable_line(join(plan.with_hidden_cases, ", ")) + ".\n";
}

}  // namespace

std::string describe_check(const CheckPlan& plan, const std::vector<Suite>& suites,
                           const Report& report, const CheckDisplay& display) {
  std::string text;
  std::vector<std::vector<render::Cell>> rows;
  for (std::size_t i = 0; i < suites.size(); ++i) {
    const Problem& problem = suites[i].problem;
    rows.push_back(row_of(problem, report.results[i]));
    const std::string details = FailureWriter(problem, display).text_of(report.results[i]);
    if (details.empty()) continue;
    const std::string heading = "=== " + printable_line(problem.name);
    text += render::paint(heading, render::Ink::bold, display.colour) + '\n' + details;
    if (!text.ends_with("\n\n")) text += '\n';
  }
  const std::vector<render::Column> columns = {
      {"Problem"}, {"File"}, {"Result"}, {"Public cases passed", true}};
  return text + render::format_table(columns, std::move(rows), display.colour) + '\n' +
         closing_words(plan, report);
}

}  // namespace gauntlet::course_ci
