// Each test becomes a group, whose cases are its set-up and its command.
#include "formats/course/classroom.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "embedded/course/pytest_share.py.hpp"
#include "formats/course/classroom_files.hpp"
#include "formats/course/commands.hpp"
#include "formats/format.hpp"
#include "formats/json_file.hpp"
#include "formats/reading.hpp"
#include "support/patterns/pattern.hpp"
#include "support/printable.hpp"

namespace gauntlet::formats {
namespace {

constexpr const char* kClassroomJson = ".github/classroom/autograding.json";
constexpr const char* kClassroomWorkflow = ".github/workflows/classroom.yml";

ClassroomTest read_json_test(const Json& map) {
  const auto text = [&](const char* key) -> std::string {
    if (!map.contains(key) || map.at(key).is_null()) return "";
    return map.at(key).is_number() ? map.at(key).dump() : map.at(key).get<std::string>();
  };
  const auto number = [&](const char* key) {
    return text(key).empty() ? 0 : parse_number(text(key)).value_or(-1);
  };
  ClassroomTest test{.name = text("name"),
                     .setup = text("setup"),
                     .run = text("run"),
                     .input = text("input"),
                     .output = text("output"),
                     .minutes = number("timeout") != 0 ? number("timeout") : 1,
                     .points = number("points")};
  if (test.input.empty() && test.output.empty()) return test;
  using enum ClassroomTest::Match;
  const std::string comparison = text("comparison");
  test.match = comparison == "exact" ? exact : contains;
  if (comparison == "regex") {
    test.match = regex;
  } else {
    test.output = replace_all(trim(test.output), "\r\n", "\n");
  }
  return test;
}

std::vector<ClassroomTest> read_autograding_json(const fs::path& file) {
  try {
    const Json root = load_json(file);
    std::vector<ClassroomTest> tests;
    for (const Json& map : root.at("tests")) tests.push_back(read_json_test(map));
    return tests;
  } catch (const Json::exception& error) {
    const std::string what = error.what();
    throw InputError(
        file,
        "is not a list of GitHub Classroom's tests:" + excerpt(what.substr(what.find(' ')), 300),
        R"(It must look like {"tests": [{"name": "one", "run": "make test"}]}.)");
  }
}

class ClassroomReader {
 public:
  explicit ClassroomReader(const Location& at)
      : at_(at), problem_(problem_in(at.path, classroom_file_in(at.path))) {}

  Problem read() && {
    // In a student's repository, all that is outside this folder is the submission.
    problem_.folder = at_.path / ".github";
    make_project(problem_, Project::shared);
    problem_.defaults.check.comparison.mode = CompareMode::exact;
    std::vector<ClassroomTest> tests = read_tests();
    const bool has_points =
        std::ranges::any_of(tests, [](const auto& one) { return one.points > 0; });
    if (std::ranges::count(tests, ClassroomTest::Kind::pytest, &ClassroomTest::kind) > 0) {
      problem_.defaults.check.checker =
          Checker{.program = write_embedded_program(new_folder_in(at_.scratch) / "pytest_share",
                                                    "python", embedded::course_pytest_share_py)};
    }
    for (ClassroomTest& test : tests) {
      if (!has_points && test.kind != ClassroomTest::Kind::step) test.points = 1;
      faults_.attempt([&] { add_group(test); });
    }
    faults_.throw_if_any();
    lift_common_limits(problem_);
    provide_tests(tests);
    warn_of_unusable_tools(problem_);
    return std::move(problem_);
  }

 private:
  std::vector<ClassroomTest> read_tests() {
    std::optional<std::vector<ClassroomTest>> tests;
    if (is_there(at_.path / kClassroomWorkflow)) {
      tests = read_classroom_workflow(at_.path / kClassroomWorkflow, problem_.warnings);
    }
    if (!tests && is_there(at_.path / kClassroomJson)) {
      tests = read_autograding_json(problem_.file = at_.path / kClassroomJson);
    }
    if (tests && !tests->empty()) return std::move(*tests);
    throw InputError(problem_.file, "has no tests for GitHub Classroom",
                     "Use the repository of an assignment that has autograding tests.");
  }

  [[noreturn]] void fail(const ClassroomTest& test, const Diagnostic& fault) const {
    throw InputError(Diagnostic{problem_.file, test.line, 0,
                                fmt::format("test '{}': {}", excerpt(test.name, 100), fault.cause),
                                fault.remedy});
  }

  Case case_of(const ClassroomTest& test, const char* name, std::string line) const {
    // The graders use sh, whose echo reads escapes.
    if (test.kind != ClassroomTest::Kind::step && contains(line, "echo") && contains(line, "\\")) {
      line = "shopt -s xpg_echo; " + line;
    }
    Case made = command_case(problem_, name, replace_all(line, "\r\n", "\n"), 60 * test.minutes);
    made.origin.line = test.line;
    return made;
  }

  TextRule rule_of(const ClassroomTest& test) const {
    using enum ClassroomTest::Match;
    if (test.match == exact) return {.equals = test.output, .trimmed = true};
    if (test.output.empty()) return {};
    if (test.match == contains) return {.contains = {test.output}};
    // In JavaScript, ^ and $ match only at the ends of the text.
    const std::string pattern = "(?-m)" + test.output;
    if (const auto fault = why_pattern_is_invalid(pattern)) {
      fail(test, unsupported("", "a pattern that RE2 lacks: " + excerpt(*fault, 200))
                     .diagnostics()
                     .front());
    }
    return {.matches = {pattern}, .trimmed = true};
  }

  // The first case shows what failed, and the second gives the points.
  void add_pytest_cases(const ClassroomTest& test, Group& group) const {
    for (Case& setup : group.cases) setup.want.exit.kind = ExitRule::Kind::any;
    group.cases.push_back(
        case_of(test, "pytest",
                "set -o pipefail; pytest -q $(find . -name '*_test.py') | tee .pytest-log"));
    for (Case& earlier : group.cases) earlier.weight = 0;
    group.cases.push_back(case_of(test, "share", "tail -n 1 .pytest-log"));
    group.cases.back().want.output_rule.reset();
    group.scoring = Scoring::sum;
  }

  void add_group(const ClassroomTest& test) {
    if (test.minutes <= 0 || 60 * test.minutes > kSeconds.most || test.points < 0 ||
        test.points > kMostPoints) {
      fail(test, {.cause = "its timeout or its points are out of range",
                  .remedy = "Give the timeout in minutes, and 0 or more points."});
    }
    Group group{.name = names_.make(test.name.empty() ? std::to_string(problem_.groups.size() + 1)
                                                      : test.name),
                .points = test.points,
                .require_pass = steps_,
                .reveal = Reveal::cases};
    if (!trim(test.setup).empty()) group.cases.push_back(case_of(test, "setup", test.setup));
    if (test.kind == ClassroomTest::Kind::pytest) {
      add_pytest_cases(test, group);
    } else {
      if (trim(test.run).empty()) {
        fail(test, {.cause = "it has no command", .remedy = "Give it one under 'run'."});
      }
      Case& run = group.cases.emplace_back(case_of(test, "run", test.run));
      run.run.input = Content::of_text(test.input);
      run.want.output_rule = rule_of(test);
    }
    if (test.kind == ClassroomTest::Kind::step) steps_ = {group.name};
    problem_.groups.push_back(std::move(group));
  }

  // A student may have changed the tests, or not have sent them.
  void provide_tests(const std::vector<ClassroomTest>& tests) {
    ClassroomFiles files = sort_classroom_files(at_.path, tests);
    problem_.guessed_files = std::move(files.others);
    if (files.tests.empty()) return;
    problem_.provide[kAnyLanguage] = {
        staged_copy(at_.path, files.tests, new_folder_in(at_.scratch) / "tests")};
  }

  const Location& at_;
  Problem problem_;
  Diagnostics faults_;
  UniqueNames names_;
  std::vector<std::string> steps_;  // the last group that is a step of the workflow, if any
};

Problem load_classroom(const Location& at) { return ClassroomReader(at).read(); }

}  // namespace

fs::path classroom_file_in(const fs::path& repository) {
  for (const char* name : {kClassroomWorkflow, kClassroomJson}) {
    if (is_there(repository / name)) return repository / name;
  }
  return {};
}

bool is_classroom_file(const fs::path& file) {
  return file.native().ends_with(kClassroomWorkflow) || file.native().ends_with(kClassroomJson);
}

Format classroom_format() {
  return {.name = "classroom",
          .read = load_classroom,
          .known_by = {kClassroomWorkflow, kClassroomJson},
          .tool = "GitHub Classroom"};
}

}  // namespace gauntlet::formats
