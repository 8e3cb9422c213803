#include "judge/transcript.hpp"

#include <algorithm>
#include <utility>

#include "judge/cases/given_data.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

// A class has many cases that passed, and nobody reads much of them.
std::size_t shown_length(const CaseResult& result) {
  const bool failed = result.verdict != Verdict::AC && result.verdict != Verdict::SKIPPED;
  return failed ? kLongestTranscript : kLongestTranscript / 5;
}

std::string start_of(const Content& data, std::size_t length) {
  return excerpt(data.read(length + 4), length);
}

// Returns the command, the files that it names and the input.
Transcript what_is_given(const compile::Program& program, const Case& test, std::size_t length) {
  constexpr std::size_t kMostFiles = 4;
  const Invocation& run = test.run;
  Transcript given{.input = start_of(run.input, length)};
  given.command = excerpt(shown_command(program, test), length);
  if (given.command.empty()) return given;
  // Only the files that the command names, since others may serve hidden cases too.
  for (const auto& [name, data] : run.files) {
    const bool is_named = has(run.arguments, name) || has(split_words(run.shell_line), name);
    if (!is_named || given.files.size() == kMostFiles) continue;
    const std::string text = start_of(data, length);
    if (!is_binary(text)) given.files.push_back({name, text});
  }
  return given;
}

// Returns the text itself where the rule has one, and a line for each other demand.
std::string rule_words(const TextRule& rule) {
  std::string text = rule.equals.value_or("");
  const auto add = [&](const char* demand, const std::vector<std::string>& parts) {
    for (const std::string& part : parts) {
      if (!text.empty() && !text.ends_with('\n')) text += '\n';
      text += std::string("(") + demand + ") " + part + '\n';
    }
  };
  if (rule.one_of.size() == 1 && text.empty()) {
    text = rule.one_of.front();
  } else {
    add("may be", rule.one_of);
  }
  add("contains", rule.contains);
  add("matches", rule.matches);
  add("does not match", rule.lacks);
  return text;
}

std::string what_is_expected(const Case& test, std::size_t length) {
  if (!test.want.output_rule) return start_of(test.want.output, length);
  return excerpt(rule_words(*test.want.output_rule), length);
}

}  // namespace

std::string file_demand(const FileIo& names) {
  return "read " + (names.input.empty() ? "standard input" : names.input) + " and write " +
         (names.output.empty() ? "standard output" : names.output);
}

std::string shown_command(const compile::Program& program, const Case& test) {
  const Invocation& run = test.run;
  const bool is_plain = run.arguments.empty() && run.shell_line.empty() && test.want.exit.allows(0);
  if (test.probe.kind != Probe::Kind::output || is_plain) return "";
  std::vector<std::string> words = run.arguments;
  words.insert(words.begin(), run.name.empty() ? "PROGRAM" : compile::usual_name(program, run));
  const std::string call = shell_words(words);
  return run.shell_line.empty() ? call : replace_all(trim(run.shell_line), "{program}", call);
}

void describe_invocation(const compile::Program& program, const Case& test, CaseResult& result) {
  Transcript given = what_is_given(program, test, kLongestTranscript);
  result.input = std::move(given.input);
  result.command = std::move(given.command);
  result.files = std::move(given.files);
}

void record_output(const std::string& output, CaseResult& result) {
  result.transcript = {.actual = replace_all(excerpt(output, shown_length(result)), "\r\n", "\n")};
}

void complete_transcripts(const Problem& problem, const compile::Program& program, Result& result) {
  for (std::size_t group = 0; group < problem.groups.size(); ++group) {
    for (std::size_t i = 0; i < problem.groups[group].cases.size(); ++i) {
      const Case& test = problem.groups[group].cases[i];
      CaseResult& outcome = result.groups.at(group).cases.at(i);
      const std::optional<Transcript> printed = std::exchange(outcome.transcript, std::nullopt);
      // A unit test or a rule has no input or answer. Its message says what happened.
      if (test.probe.kind != Probe::Kind::output) continue;
      outcome.transcript = what_is_given(program, test, shown_length(outcome));
      outcome.transcript->expected = what_is_expected(test, shown_length(outcome));
      if (printed) outcome.transcript->actual = printed->actual;
    }
  }
}

}  // namespace gauntlet::judge
