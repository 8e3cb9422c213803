#include "formats/cms/plan.hpp"

#include <fmt/core.h>

#include "formats/reading.hpp"
#include "support/printable.hpp"

namespace gauntlet::formats {
namespace {

// Both files are lines that either set up a subtask or add a test to it.
class PlanBuilder {
 public:
  explicit PlanBuilder(const std::string& file) : file_(file) {}

  void next_line() { ++line_; }

  [[noreturn]] void fail(std::string cause, std::string remedy) const {
    throw InputError(Diagnostic{file_, line_, 0, std::move(cause), std::move(remedy)});
  }

  void start_subtask(std::string_view points, std::string name) {
    const auto value = parse_number(trim(points));
    if (!value || *value < 0 || *value > kMostPoints) {
      fail("these are not the points of a subtask", "Write a number.");
    }
    if (!plan_.empty() && !plan_.back().points) {
      fail("there are tests before the first subtask", "Start a subtask above them.");
    }
    plan_.push_back({.line = line_, .points = value, .name = std::move(name)});
  }

  PlannedSubtask& subtask() { return plan_.empty() ? plan_.emplace_back() : plan_.back(); }

  void add(PlannedTest test) {
    test.line = line_;
    subtask().tests.push_back(std::move(test));
  }

  void include(const std::vector<std::string>& names) {
    std::ranges::copy(names, std::back_inserter(subtask().includes));
  }

  TaskPlan take() { return std::move(plan_); }

 private:
  const std::string& file_;
  int line_ = 0;
  TaskPlan plan_;
};

std::string_view before_comment(std::string_view line) {
  return trim(line.substr(0, line.find('#')));
}

std::vector<std::string> plan_lines(std::string_view text) {
  return split_lines(contains(text, "\n") ? std::string(text) : replace_all(text, "\r", "\n"));
}

class CasesGenParser {
 public:
  explicit CasesGenParser(const std::string& file) : plan_(file) {}

  TaskPlan parse(std::string_view text) && {
    for (const std::string& whole : plan_lines(text)) {
      plan_.next_line();
      const std::string_view line = before_comment(whole);
      if (line.starts_with(':')) {
        read_command(split_words(line.substr(1)));
      } else if (!line.empty()) {
        run(current_, split_words(line));
      }
    }
    return plan_.take();
  }

 private:
  void run(const std::string& name, std::vector<std::string> arguments) {
    if (!generators_.contains(name)) {
      plan_.fail(fmt::format("there is no generator '{}'", excerpt(name, 60)),
                 "Define it above, with ': GEN NAME PATH'.");
    }
    plan_.add({.generator = generators_.at(name), .arguments = std::move(arguments)});
  }

  void read_command(const std::vector<std::string>& words) {
    const std::string command = words.empty() ? "" : words.front();
    if (command == "VAL" || command == "CONSTRAINT") return;
    if (words.size() < 2) plan_.fail("this command lacks its values", "Complete it, or remove it.");
    const std::vector<std::string> rest(words.begin() + 2, words.end());
    if (command == "GEN" && rest.empty()) {
      current_ = words[1];
    } else if (command == "GEN") {
      generators_[words[1]] = rest.front();
      if (usual_.empty() || words[1] == "default") usual_ = words[1];
    } else if (command == "SUBTASK") {
      plan_.start_subtask(words[1], join(rest, ""));
      current_ = usual_;
    } else if (command == "STDEP") {
      plan_.include({words.begin() + 1, words.end()});
    } else if (command == "COPY") {
      plan_.add({.copy = join({words.begin() + 1, words.end()}, " ")});
    } else if (command == "RUN") {
      run(words[1], rest);
    } else {
      plan_.fail(fmt::format("not supported: the command '{}'", excerpt(command, 60)),
                 "Check its spelling.");
    }
  }

  PlanBuilder plan_;
  std::map<std::string, std::string> generators_;
  std::string usual_;  // the generator that each subtask starts with
  std::string current_;
};

}  // namespace

TaskPlan parse_gen(std::string_view text, const std::string& file) {
  PlanBuilder plan(file);
  for (const std::string& line : plan_lines(text)) {
    plan.next_line();
    if (!before_comment(line).empty()) {
      plan.add({.arguments = split_words(before_comment(line))});
      continue;
    }
    const std::string_view comment =
        before_comment(std::string_view(line).substr(line.find('#') + 1));
    const std::string_view key = comment.substr(0, comment.find(':') + 1);
    const std::string value(trim(comment.substr(key.size())));
    if (key == "ST:") plan.start_subtask(value, "");
    if (key == "STNAME:") plan.subtask().name = value;
    if (key == "STDEP:") plan.include(split_words(value));
    if (key == "COPY:") plan.add({.copy = value});
  }
  return plan.take();
}

TaskPlan parse_cases_gen(std::string_view text, const std::string& file) {
  return CasesGenParser(file).parse(text);
}

}  // namespace gauntlet::formats
