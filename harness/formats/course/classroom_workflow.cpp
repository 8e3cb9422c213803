// The steps of classroom.yml.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/course/classroom.hpp"
#include "formats/reading.hpp"

namespace gauntlet::formats {
namespace {

// "actions/checkout@v4" gives "checkout".
std::string action_of(const Setting& step) {
  const Setting* const uses = step.find("uses");
  return uses == nullptr ? "" : lowercase(split(split(uses->text(), '@').front(), '/').back());
}

// The graders trim every value that they are given.
std::string step_text(const Setting& map, const char* key) {
  const Setting* const value = map.find(key);
  if (value == nullptr) return "";
  if (contains(value->text(), "${{")) refuse_feature(*value, "expressions of GitHub Actions");
  return std::string(trim(value->text()));
}

ClassroomTest read_grader_step(const Setting& step, const std::string& action) {
  static const Setting no_inputs = Setting::parse("", "");
  const Setting& with = step.find("with") != nullptr ? step.at("with") : no_inputs;
  const auto number = [&](const char* key, double usual) {
    return step_text(with, key).empty() ? usual : read_amount(with.at(key));
  };
  ClassroomTest test{.line = step.line(),
                     .name = step_text(with, "test-name"),
                     .setup = step_text(with, "setup-command"),
                     .minutes = number("timeout", 10),
                     .points = std::floor(number("max-score", 0))};
  if (action == "autograding-python-grader") {
    test.kind = ClassroomTest::Kind::pytest;
    return test;
  }
  test.run = step_text(with, "command");
  if (test.run.empty()) step.fail("this test has no 'command'", "Give it one under 'with'.");
  if (action == "autograding-command-grader") return test;
  test.input = step_text(with, "input");
  test.output = step_text(with, "expected-output");
  test.match = static_cast<ClassroomTest::Match>(
      1 + with.at("comparison-method").choice({"contains", "exact", "regex"}));
  return test;
}

// The job's variables do not reach the graders' commands, but they reach these.
ClassroomTest read_run_step(const Setting& step, const std::vector<const Setting*>& scopes) {
  if (const Setting* const shell = step.find("shell")) shell->choice({"bash", "sh"});
  std::string line = "set -e\n";
  for (const Setting* const scope : scopes) {
    const Setting* const variables = scope->find("env");
    if (variables == nullptr) continue;
    for (const Setting& entry : variables->entries()) {
      line +=
          shell_words({"export", entry.key() + "=" + step_text(*variables, entry.key().c_str())}) +
          "\n";
    }
  }
  if (const std::string folder = step_text(step, "working-directory"); !folder.empty()) {
    line += shell_words({"cd", folder}) + "\n";
  }
  line += step_text(step, "run");
  if (contains(line, "GITHUB_")) refuse_feature(step.at("run"), "steps that use GITHUB_ variables");
  const Setting* const goes_on = step.find("continue-on-error");
  if (goes_on != nullptr && goes_on->flag()) line = "(" + line + "\n); true";
  return {.kind = ClassroomTest::Kind::step, .line = step.line(), .run = line, .minutes = 10};
}

class WorkflowReader {
 public:
  WorkflowReader(const fs::path& file, std::vector<Diagnostic>& warnings)
      : root_(load_foreign_yaml(file, warnings)), warnings_(warnings) {}

  std::optional<std::vector<ClassroomTest>> read() && {
    const Setting* const job = grading_job();
    if (job == nullptr) return std::nullopt;
    for (const char* key : {"container", "services", "strategy", "defaults"}) {
      faults_.with(*job, key, [&](const Setting& value) {
        refuse_feature(value, fmt::format("a job with '{}'", key));
      });
    }
    const std::vector<Setting>& steps = job->at("steps").items();
    // Nothing after the last grader can change a score.
    const auto last = std::find_if(steps.rbegin(), steps.rend(), is_grader);
    for (const Setting& step : steps) {
      if (action_of(step) != "autograding-grading-reporter") continue;
      reported_ =
          split_words(replace_all(lowercase(step.at("with").at("runners").text()), ",", " "));
    }
    for (auto step = steps.begin(); step != last.base(); ++step) {
      faults_.attempt([&] { read_step(*step, *job); });
    }
    faults_.throw_if_any();
    return std::move(tests_);
  }

 private:
  static bool is_grader(const Setting& step) {
    const std::string action = action_of(step);
    return action.starts_with("autograding-") && action.ends_with("-grader");
  }

  const Setting* grading_job() const {
    const Setting* found = nullptr;
    for (const Setting& job : root_.at("jobs").entries()) {
      const Setting* const steps = job.is_map() ? job.find("steps") : nullptr;
      if (steps == nullptr || std::ranges::none_of(steps->items(), is_grader)) continue;
      if (found != nullptr) refuse_feature(job, "tests in more than one job");
      found = &job;
    }
    return found;
  }

  void read_step(const Setting& step, const Setting& job) {
    const std::string action = action_of(step);
    if (const Setting* const condition = step.find("if")) {
      if (!contains(condition->text(), "always()") && !contains(condition->text(), "success()")) {
        refuse_feature(*condition, "a step with a condition");
      }
    }
    if (action.starts_with("setup-")) {
      warnings_.push_back(
          step.diagnostic("this step is left out, and this machine's tools are used",
                          "Check that they are the versions that the tests need."));
    }
    if (action.starts_with("setup-") ||
        has(split_words("checkout cache upload-artifact"), action)) {
      return;
    }
    const std::vector<std::string> graders = {"autograding-command-grader", "autograding-io-grader",
                                              "autograding-python-grader"};
    if (!action.empty() && !has(graders, action)) {
      refuse_feature(step.at("uses"), "the action " + step.at("uses").text());
    }
    ClassroomTest& test =
        tests_.emplace_back(action.empty() ? read_run_step(step, {&root_, &job, &step})
                                           : read_grader_step(step, action));
    const Setting* const name = step.find("name");
    if (test.name.empty() && name != nullptr) test.name = name->text();
    if (test.name.empty()) test.name = step_text(step, "id");
    if (test.points > 0 && reported_ && !has(*reported_, lowercase(step_text(step, "id")))) {
      warnings_.push_back(
          step.diagnostic("this test gives no points, since the reporter leaves it out",
                          "Add its 'id' to the reporter's 'runners'."));
      test.points = 0;
    }
  }

  Setting root_;
  std::vector<Diagnostic>& warnings_;
  Diagnostics faults_;
  std::optional<std::vector<std::string>> reported_;  // the ids of the steps that count
  std::vector<ClassroomTest> tests_;
};

}  // namespace

std::optional<std::vector<ClassroomTest>> read_classroom_workflow(
    const fs::path& file, std::vector<Diagnostic>& warnings) {
  return WorkflowReader(file, warnings).read();
}

}  // namespace gauntlet::formats
