#include "judge/impossible_cases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>

#include "exec/protocol/messages.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

constexpr std::int64_t kFolderBytes = exec::RunLimits{}.scratch_bytes;

std::int64_t bytes_in(const Content& content) {
  return static_cast<std::int64_t>(content.file.empty() ? content.text.size()
                                                        : fs::file_size(content.file));
}

// A file takes whole pages of the working folder.
std::int64_t space_for(const Content& content) {
  constexpr std::int64_t kPage = 4096;
  return (bytes_in(content) + kPage - 1) / kPage * kPage;
}

std::int64_t given_space(const Invocation& run) {
  std::int64_t bytes = run.file_io.input.empty() ? 0 : space_for(run.input);
  for (const auto& [name, content] : run.files) bytes += space_for(content);
  return bytes;
}

// A program need not print the CR of each line end.
bool prints_more_than(const Content& answer, double limit) {
  std::int64_t bytes = bytes_in(answer);
  if (static_cast<double>(bytes) <= limit) return false;
  for_each_chunk(*answer.open(),
                 [&](std::string_view chunk) { bytes -= std::ranges::count(chunk, '\r'); });
  return static_cast<double>(bytes) > limit;
}

// Otherwise a right output may be much shorter than the answer, or differ from it.
bool wants_the_answer_itself(const Case& test) {
  const Comparison& rules = test.check.comparison;
  return !test.check.checker && !rules.has_tolerance() && test.want.is_only_an_answer() &&
         !allows_prompts(rules.mode);
}

bool ask_the_same(const Case& one, const Case& other) {
  return one.run.arguments == other.run.arguments && one.run.files == other.run.files &&
         one.run.file_io == other.run.file_io && one.run.shell_line == other.run.shell_line &&
         one.check == other.check && one.probe == other.probe;
}

struct JudgedCase {
  const Group* group;
  const Case* test;
};

// The cases that got this verdict, by the hashes of their inputs.
std::multimap<std::string, JudgedCase> cases_with(Verdict verdict, const Problem& problem,
                                                  const Result& result) {
  std::multimap<std::string, JudgedCase> found;
  for (std::size_t g = 0; g < std::min(problem.groups.size(), result.groups.size()); ++g) {
    const Group& group = problem.groups[g];
    for (std::size_t i = 0; i < std::min(group.cases.size(), result.groups[g].cases.size()); ++i) {
      if (result.groups[g].cases[i].verdict != verdict) continue;
      found.emplace(group.cases[i].built.input_hash, JudgedCase{&group, &group.cases[i]});
    }
  }
  return found;
}

}  // namespace

std::optional<std::string> why_answer_does_not_fit(const Case& test) {
  if (test.check.drives_submission()) return std::nullopt;
  const Content& answer = test.want.output;
  if (!test.run.file_io.output.empty()) {
    if (given_space(test.run) + space_for(answer) < kFolderBytes) return std::nullopt;
    return fmt::format("the input and the answer do not fit in the working folder of {} MiB",
                       kFolderBytes >> 20);
  }
  if (!prints_more_than(answer, std::round(test.limits.output_mib * kMebibyte))) {
    return std::nullopt;
  }
  return fmt::format("the answer is larger than the output limit of {} MiB",
                     format_number(test.limits.output_mib, 6));
}

void refuse_impossible_cases(const Problem& problem) {
  Diagnostics faults;
  for (const Group& group : problem.groups) {
    for (const Case& test : group.cases) {
      auto reason = wants_the_answer_itself(test) ? why_answer_does_not_fit(test) : std::nullopt;
      const bool needs_more_output = reason && test.run.file_io.output.empty();
      std::int64_t space = given_space(test.run);
      for (const auto& [name, content] : test.want.writes) {
        if (!test.run.files.contains(name)) space += space_for(content);
      }
      if (!reason && space >= kFolderBytes) {
        reason = fmt::format("its files fill the working folder of {} MiB", kFolderBytes >> 20);
      }
      if (!reason) continue;
      faults.add(
          {.file = problem.file.empty() ? problem.folder : problem.file,
           .line = test.origin.line,
           .cause = fmt::format("no program can pass case {}: {}", label_of(group, test), *reason),
           .remedy = needs_more_output
                         ? "Pass a higher --output-limit, or set 'output' under 'limits'."
                         : "Make the case smaller."});
    }
  }
  faults.throw_if_any();
}

void flag_contradicting_cases(const Problem& problem, Result& result) {
  // In a project, a case also depends on those before it.
  if (problem.is_project()) return;
  const auto failed = cases_with(Verdict::WA, problem, result);
  if (failed.empty()) return;
  const auto passed = cases_with(Verdict::AC, problem, result);
  for (const auto& [input, one] : failed) {
    const auto twin = passed.find(input);
    if (twin == passed.end()) continue;
    const JudgedCase& other = twin->second;
    if (!wants_the_answer_itself(*one.test) || !wants_the_answer_itself(*other.test) ||
        !ask_the_same(*one.test, *other.test) ||
        one.test->built.answer_hash == other.test->built.answer_hash) {
      continue;
    }
    const std::string labels[] = {label_of(*one.group, *one.test),
                                  label_of(*other.group, *other.test)};
    result.flags.push_back(
        {.text = fmt::format("Cases {} and {} have the same input and different answers",
                             std::min(labels[0], labels[1]), std::max(labels[0], labels[1])),
         .remedy = "No program can pass both. Correct one, or add a checker that accepts both.",
         .unsettles = true,
         .for_class = true});
    return;
  }
}

}  // namespace gauntlet::judge
