// check50's simple checks. Each becomes a group of one point, with a case for each step.
#include <fmt/core.h>

#include "formats/course/commands.hpp"
#include "formats/format.hpp"
#include "formats/reading.hpp"
#include "support/patterns/pattern.hpp"

namespace gauntlet::formats {
namespace {

// check50 waits 3 s for the output and then 5 s for the end.
constexpr double kCheck50Seconds = 8;

// check50 pastes each text into a string of Python, so escapes count even without quotes.
std::string check50_text(const Setting& value) {
  const std::string written = value.is_null() ? "" : join(value.texts(), "\n");
  std::string text;
  for (std::size_t i = 0; i < written.size(); ++i) {
    constexpr std::string_view kEscapes = "nt\\\"'";
    const std::size_t escape = written[i] == '\\' && i + 1 < written.size()
                                   ? kEscapes.find(written[i + 1])
                                   : std::string_view::npos;
    text += escape == std::string_view::npos ? written[i] : "\n\t\\\"'"[escape];
    if (escape != std::string_view::npos) ++i;
  }
  return text;
}

// A check may start with a program that the student is expected to have compiled.
std::string build_line_for(const std::string& line) {
  const std::vector<std::string> words = split_words(line);
  const auto is_name = [](std::string_view word) {
    return find_pattern(R"(\A\w[\w-]*\z)", word, false).has_value();
  };
  if (words.size() > 1 && words[0] == "java" && is_name(words[1])) {
    return fmt::format("javac {}.java", words[1]);
  }
  if (words.empty() || !words[0].starts_with("./") || !is_name(words[0].substr(2))) return "";
  return fmt::format("make -sB {0} LDLIBS=\"$(grep -qs cs50.h {0}.c && echo -lcs50) -lm\"",
                     words[0].substr(2));
}

Case read_check50_step(const Setting& step, const Problem& problem, std::string name) {
  step.allow_only({"run", "stdin", "stdout", "exit"});
  // It reads a terminal, which shows both streams.
  Case test = command_case(problem, std::move(name), "exec 2>&1; " + check50_text(step.at("run")),
                           kCheck50Seconds);
  test.origin.line = step.line();
  test.want.exit.kind = ExitRule::Kind::any;
  for (const Setting& entry : step.entries()) {
    if (entry.key() == "stdin") test.run.input = Content::of_text(check50_text(entry) + "\n");
    if (entry.key() == "stdout" && !check50_text(entry).empty()) {
      test.want.output_rule = TextRule{.contains = {check50_text(entry)}};
    }
    if (entry.key() == "exit" && !entry.is_null()) {
      test.want.exit = {.code = static_cast<int>(entry.integer(0, 255))};
    }
  }
  return test;
}

Group read_check50_check(const Setting& check, const Problem& problem, std::string name) {
  Group group{.name = std::move(name), .points = 1, .reveal = Reveal::cases};
  if (check.items().empty()) {
    check.fail("this check has no steps", "Add one, such as '- run: ./hello'.");
  }
  if (const std::string line = build_line_for(check50_text(check.items().front().at("run")));
      !line.empty()) {
    group.cases.push_back(command_case(problem, "compile", line, Limits{}.compile_seconds));
  }
  for (std::size_t i = 0; i < check.items().size(); ++i) {
    group.cases.push_back(
        read_check50_step(check.items()[i], problem, fmt::format("step-{}", i + 1)));
  }
  return group;
}

Problem load_check50(const Location& at) {
  Problem problem = problem_in(at.path, at.settings);
  make_project(problem, Project::per_group);
  const Setting root = load_foreign_yaml(problem.file, problem.warnings);
  const Setting& settings = root.at("check50");
  const Setting* const checks = settings.is_map() ? settings.find("checks") : nullptr;
  if (checks == nullptr || !checks->is_map() || checks->entries().empty()) {
    settings.fail("not supported: check50's checks in Python",
                  "Only a map under 'checks' is read. Write these as cases in a gauntlet.yaml.");
  }
  Diagnostics faults;
  UniqueNames names;
  for (const Setting& check : checks->entries()) {
    faults.attempt([&] {
      problem.groups.push_back(read_check50_check(check, problem, names.make(check.key())));
    });
  }
  faults.throw_if_any();
  lift_common_limits(problem);
  warn_of_unusable_tools(problem);
  return problem;
}

}  // namespace

Format check50_format() {
  return {.name = "check50",
          .read = load_check50,
          .known_by = {".cs50.yaml", ".cs50.yml"},
          .tool = "check50"};
}

}  // namespace gauntlet::formats
