#include "course_ci/handout/case_parts.hpp"

#include <fmt/core.h>

#include "judge/cases/given_data.hpp"
#include "judge/transcript.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::course_ci {
namespace {

std::string demands_on(const std::string& subject, const std::optional<TextRule>& rule) {
  std::string lines;
  if (!rule) return lines;
  const auto add = [&](const char* demand, const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      lines += fmt::format("{} {}: {}\n", subject, demand, text);
    }
  };
  add(rule->one_of.size() > 1 ? "may be" : "is", rule->one_of);
  add("contains", rule->contains);
  add("matches the pattern", rule->matches);
  add("does not match the pattern", rule->lacks);
  return lines;
}

std::string demand_on_exit(const ExitRule& exit) {
  if (exit.kind == ExitRule::Kind::nonzero) return "The exit code is not 0\n";
  return exit.allows(0) ? "" : fmt::format("The exit code is {}\n", exit.code);
}

}  // namespace

std::vector<CasePart> given_parts(const Problem& problem, const Case& test) {
  if (test.probe.kind != Probe::Kind::output) return {};
  const Invocation& run = test.run;
  std::vector<CasePart> parts;
  const std::string command = judge::shown_command({}, test);
  if (!command.empty()) parts.push_back({"Command", Content::of_text(command + "\n"), ".run.txt"});
  for (const auto& [name, data] : run.files) {
    // A file that every case has lies beside the starter.
    const auto usual = problem.defaults.run.files.find(name);
    const bool is_usual = usual != problem.defaults.run.files.end() &&
                          (usual->second == data || usual->second.read() == data.read());
    if (is_usual && !contains(command, name)) continue;
    parts.push_back({"File " + name, data, ".files/" + name});
  }
  if (!command.empty() && run.input.read(1).empty()) return parts;
  std::string label = run.file_io.input.empty() ? "Input" : "File " + run.file_io.input;
  if (test.check.drives_submission()) label = "Input of the judge's program";
  parts.push_back({label, run.input, ".in"});
  return parts;
}

std::vector<CasePart> expected_parts(const Case& test) {
  if (test.probe.kind != Probe::Kind::output) return {};
  const Expected& want = test.want;
  std::vector<CasePart> parts;
  const std::string output = test.run.file_io.output.empty() ? "output" : test.run.file_io.output;
  if (want.output_rule && want.output_rule->equals) {
    parts.push_back({"Expected " + output, Content::of_text(*want.output_rule->equals), ".ans"});
  } else if (!want.output_rule && !test.check.checker) {
    parts.push_back({"Expected " + output, want.output, ".ans"});
  } else if (!want.output_rule && !test.check.drives_submission() && !want.output.read(1).empty()) {
    parts.push_back({"The checker's answer", want.output, ".ans"});
  }
  if (want.errors && want.errors->equals) {
    parts.push_back({"Expected standard error", Content::of_text(*want.errors->equals), ".err"});
  }
  for (const auto& [name, data] : want.writes) {
    parts.push_back({"Expected file " + name, data, ".writes/" + name});
  }
  const std::string demands = demands_on("The output", want.output_rule) +
                              demands_on("Standard error", want.errors) + demand_on_exit(want.exit);
  if (!demands.empty()) parts.push_back({"Required", Content::of_text(demands), ".required.txt"});
  return parts;
}

PartText start_of(const Content& content, std::size_t most_bytes) {
  constexpr std::size_t kLongestCharacter = 4;
  const std::string bytes = content.read(most_bytes + kLongestCharacter);
  if (judge::is_binary(bytes)) return {.is_binary = true};
  return {.text = excerpt(bytes, most_bytes), .is_cut = bytes.size() > most_bytes};
}

}  // namespace gauntlet::course_ci
