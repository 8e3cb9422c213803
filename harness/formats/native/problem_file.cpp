#include "formats/native/problem_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "formats/native/case_data.hpp"
#include "formats/native/derived_cases.hpp"
#include "formats/native/described_input.hpp"
#include "formats/native/key_reader.hpp"
#include "formats/native/unit_groups.hpp"
#include "model/scoring.hpp"
#include "source/language.hpp"
#include "support/printable.hpp"

namespace gauntlet::formats {
namespace {

constexpr std::int64_t kMostCases = 200000;
constexpr std::array kGroupKinds = {"tests", "memcheck", "forbid", "require", "command"};
constexpr const char* kBuiltOnce = "a submission is built once for all cases";

// The version is checked before anything else, because the keys of another version would all look
// like faults.
void check_format(const Setting& root) {
  if (!root.is_map()) {
    root.fail("is not a problem file", "Start it with 'format: gauntlet-problem/1'.");
  }
  const Setting* const format = root.find("format");
  if (format == nullptr || format->text() == kProblemFormat) return;
  const std::string_view prefix = "gauntlet-problem/";
  const std::string& text = format->text();
  if (text.starts_with(prefix) && parse_number(text.substr(prefix.size())).value_or(0) > 1) {
    format->fail(
        fmt::format("'{}' is newer than this Gauntlet, which reads {}", text, kProblemFormat),
        "Install a newer Gauntlet.");
  }
  format->fail(fmt::format("unknown format '{}'", excerpt(text, 60)),
               fmt::format("Write 'format: {}'.", kProblemFormat));
}

// What a student would call the program.
std::string name_of_program(const Problem& problem) {
  if (!problem.program_name.empty()) return problem.program_name;
  for (const auto& [language, rule] : problem.build) {
    if (!rule.main.empty()) return fs::path(rule.main).stem();
    if (!rule.make.empty() && rule.make != "all") return fs::path(rule.make).stem();
  }
  for (const auto& [language, names] : problem.submit) {
    if (!names.empty()) return fs::path(names.front()).stem();
  }
  return problem.name;
}

class ProblemFileReader {
 public:
  ProblemFileReader(const Setting& root, const fs::path& file)
      : root_(root),
        problem_(problem_in(file.parent_path(), file)),
        keys_(problem_.folder, faults_) {}

  Problem read() && {
    keys_.check_keys(root_, keys_of<Problem, Case>({"format", "stress", "groups", "solutions"}));
    if (root_.find("format") == nullptr) {
      faults_.add(InputError(root_.diagnostic("'format' is missing",
                                              fmt::format("Add 'format: {}'.", kProblemFormat))));
    }
    problem_.title.clear();
    keys_.read_fields(root_, problem_);
    faults_.with(root_, "input", [&](const Setting& text) { described_.read(text, problem_); });
    read_rules(root_, problem_.defaults);
    faults_.each(root_, "stress", [&](const Setting& call) {
      problem_.stress.push_back(read_call(call, problem_.bounds));
    });
    require_items(root_, "groups");
    faults_.each(root_, "groups", [&](const Setting& map) { read_group(map); });
    faults_.each(root_, "solutions", [&](const Setting& map) { read_solution(map); });
    for (const char* key : {"submit", "provide", "build"}) {
      if (std::string_view(key) == "build" && problem_.build.contains(kAnyLanguage) &&
          problem_.build.size() == 1) {
        continue;
      }
      faults_.with(root_, key, [&](const Setting& value) { check_language_keys(value); });
    }
    refuse_in_project(root_, {"reference", "brute_force", "submit", "build", "languages"});
    faults_.with(root_, "total", [&](const Setting& rule) { check_total(rule); });
    faults_.with(root_, "derive_time", [&](const Setting& rule) {
      if (std::ranges::any_of(problem_.solutions, &SampleSolution::timed)) return;
      rule.fail("there is no solution to derive the time limit from", "Give one 'timed: true'.");
    });
    faults_.throw_if_any();
    complete_problem(problem_);
    return std::move(problem_);
  }

 private:
  void require_items(const Setting& map, const char* key) {
    faults_.attempt([&] {
      const Setting& list = map.at(key);
      if (list.items().empty()) list.fail(fmt::format("'{}' is empty", key), "Add at least one.");
    });
  }

  // Lays the rules that `map` states over those that were handed down.
  void read_rules(const Setting& map, Case& rules) {
    keys_.read_fields(map, rules);
    if (const Setting* const compare = map.find("compare")) {
      rules.origin.chosen_mode = !compare->is_map() || compare->find("mode") != nullptr;
    }
    const std::optional<Checker>& checker = problem_.checker();
    refuse_if(map, "checker_args", !checker, "the problem has no checker");
    refuse_if(map, "checker_scores", !checker || !checker->gives_points(),
              "the problem has no checker of the 'icpc' or 'testlib' convention");
    refuse_if(map, "file_io", checker && checker->interactive, "the problem is interactive");
    for (const char* key : {"stderr", "exit", "or_exit", "writes"}) {
      refuse_if(map, key, checker && checker->drives_submission(), "the checker runs the program");
    }
    faults_.with(map, "run", [&](const Setting& line) {
      if (contains(line.text(), "{program}") != problem_.is_project()) return;
      if (problem_.is_project()) {
        line.fail("a project has no {program}", "Write the commands that build and start it.");
      }
      line.fail("this line does not start the program",
                "Write {program} where it does, and put the line in quotes.");
    });
    if (&map == &root_) return;
    refuse_if(map, "file_io", true, kBuiltOnce);
    refuse_if(map, "compare", checker.has_value(), "the problem has a checker");
    rules.origin.own_comparison |= map.find("compare") != nullptr;
    faults_.with(map, "limits", [&](const Setting& limits) {
      if (!limits.is_map()) return;
      rules.origin.own_time |= limits.find("time") != nullptr;
      rules.origin.own_memory |= limits.find("memory") != nullptr;
      refuse_if(limits, "time", problem_.time_rule.has_value(), "the time limit is derived");
      for (const char* key : {"compile_time", "compile_memory", "source_kib"}) {
        refuse_if(limits, key, true, kBuiltOnce);
      }
    });
  }

  // A key that would silently do nothing is a fault.
  void refuse_if(const Setting& map, const char* key, bool is_idle, std::string_view reason) {
    if (!is_idle) return;
    faults_.with(map, key, [&](const Setting& value) {
      value.fail(fmt::format("'{}' has no effect here, since {}", key, reason),
                 reason == kBuiltOnce ? "Move it to the top level." : "Remove it.");
    });
  }

  void refuse_in_project(const Setting& map, const std::vector<const char*>& keys) {
    for (const char* key : keys) {
      refuse_if(map, key, problem_.is_project(), "the problem is a project");
    }
  }

  // A value under a misspelt name would reach no submission, and right programs would fail.
  void check_language_keys(const Setting& by_language) const {
    if (!by_language.is_map()) return;
    std::vector<std::string> names = problem_.optional_languages;
    names.emplace_back(kAnyLanguage);
    for (const source::Language& language : source::load_languages()) {
      names.push_back(language.name);
    }
    by_language.allow_only(names);
  }

  void check_total(const Setting& rule) {
    if (!rule.is_map()) return;
    const Setting* const parts = rule.find("parts");
    if (parts == nullptr || parts->items().empty()) {
      check_groups(rule.at("group"), "a");
      if (counted_groups_.insert(rule.at("group").text()).second) return;
      rule.fail("this group would count twice", "Name each group once.");
    }
    refuse_if(rule, "group", true, "the rule has 'parts'");
    for (const Setting& part : parts->items()) check_total(part);
  }

  GeneratorCall read_call(const Setting& setting, const Bounds& bounds) const {
    const auto words = setting.is_list() ? setting.texts() : split_words(setting.text());
    if (words.empty()) {
      setting.fail("this call is empty", "Write a generator's name and arguments.");
    }
    GeneratorCall call{words.front(), {words.begin() + 1, words.end()}};
    if (problem_.is_described(call)) {
      described_.check_call(setting, call, bounds);
    } else if (!problem_.generators.contains(call.generator)) {
      std::vector<std::string> names;
      if (!problem_.input.empty()) names.emplace_back(kDescribedGenerator);
      for (const auto& [name, path] : problem_.generators) names.push_back(name);
      setting.fail(fmt::format("unknown generator '{}'", excerpt(words.front(), 60)),
                   names.empty() ? "Name it under 'generators'." : suggest(words.front(), names));
    }
    return call;
  }

  void read_group(const Setting& map) {
    static const std::vector<std::string> keys = keys_of<Group, Case>({"cases"});
    keys_.check_keys(map, keys);
    Group group{.bounds = problem_.bounds};
    keys_.read_fields(map, group);
    for (const char* required : {"name", "points"}) faults_.attempt([&] { map.at(required); });
    if (!group.name.empty() && has(group_names_, group.name)) {
      faults_.add(InputError(map.diagnostic(
          fmt::format("there is already a group '{}'", group.name), "Rename one of the two.")));
    }
    faults_.with(map, "require_pass", [&](const Setting& value) {
      check_groups(value, "an earlier");
      warn_of_revealed_group(value, group);
    });
    Case rules = problem_.defaults;
    read_rules(map, rules);
    check_one_kind(map);
    refuse_in_project(map, {kGroupKinds.begin(), kGroupKinds.end()});
    if (!group.tests.empty()) {
      read_unit_group(map, rules, group, {problem_, keys_, faults_});
    } else if (group.has_derived_cases()) {
      faults_.attempt([&] { derive_cases(map, rules, problem_, group); });
    } else if (!names_other_kind(map)) {
      require_items(map, "cases");
      faults_.attempt([&] { described_.check_bounds(group); });
      case_names_.clear();
      faults_.each(map, "cases", [&](const Setting& item) { read_case(item, rules, group); });
    }
    group_names_.push_back(group.name);
    const bool weightless =
        !group.cases.empty() && !group.unlisted &&
        std::ranges::none_of(group.cases, [](const Case& test) { return test.weight > 0; });
    problem_.groups.push_back(std::move(group));
    if (weightless) map.fail("every case of this group has weight 0", "Give one a weight.");
  }

  static bool names_other_kind(const Setting& group) {
    return std::ranges::any_of(kGroupKinds,
                               [&](const char* key) { return group.find(key) != nullptr; });
  }

  // A group finds out one kind of thing, so that its points say what they are for.
  void check_one_kind(const Setting& group) {
    const char* first = nullptr;
    for (const char* key : kGroupKinds) {
      faults_.with(group, key, [&](const Setting& value) {
        if (value.is_list() ? value.items().empty() : trim(value.text()).empty()) {
          value.fail(fmt::format("'{}' is empty", key), "Give it a value, or remove it.");
        }
        const char* const earlier = std::exchange(first, key);
        if (earlier == nullptr || fmt::format("{} {}", earlier, key) == "forbid require") return;
        value.fail(fmt::format("a group cannot have both '{}' and '{}'", earlier, key),
                   "Make a group for each.");
      });
    }
    const bool has_tests = group.find("tests") != nullptr;
    for (const char* key : {"framework", "only"}) {
      refuse_if(group, key, !has_tests, "the group has no 'tests'");
    }
    for (const char* key : {"args", "run", "expect", "stderr", "exit", "or_exit", "writes"}) {
      refuse_if(group, key, first != nullptr, "the group has no cases with input and output");
    }
    if (first == nullptr || has_tests) return;
    refuse_if(group, "cases", true, fmt::format("the cases follow from '{}'", first));
  }

  // Each of the names must be that of a group that has been read.
  void check_groups(const Setting& names, const char* kind) const {
    for (const std::string& name : names.texts()) {
      if (has(group_names_, name)) continue;
      names.fail(fmt::format("'{}' is not {} group", excerpt(name, 60), kind),
                 suggest(name, group_names_));
    }
  }

  void warn_of_revealed_group(const Setting& requirements, const Group& group) {
    if (group.reveal == Reveal::nothing) return;
    for (const Group& earlier : problem_.groups) {
      if (earlier.reveal != Reveal::nothing || !has(group.require_pass, earlier.name)) continue;
      problem_.warnings.push_back(requirements.diagnostic(
          fmt::format("this shows students whether they passed the hidden group '{}'",
                      earlier.name),
          "Give this group 'reveal: nothing' too."));
    }
  }

  void read_case(const Setting& map, Case test, Group& group) {
    static const std::vector<std::string> keys =
        keys_of<Case>({"name", "input", "answer", "text", "generate", "count", "fixed", "weight"});
    keys_.check_keys(map, keys);
    read_rules(map, test);
    test.origin.line = map.line();
    faults_.attempt([&] { read_input(map, group, test); });
    faults_.attempt([&] { read_answer(map, test); });
    faults_.with(map, "fixed", [&](const Setting& value) { test.origin.fixed = value.flag(); });
    faults_.with(map, "weight", [&](const Setting& value) {
      test.weight = read_amount(value);
      if (uses_weights(group.scoring)) return;
      problem_.warnings.push_back(
          value.diagnostic("a weight counts only in a 'sum' group",
                           "Add 'scoring: sum' to the group, or remove it."));
    });

    if (problem_.is_project() && test.run.shell_line.empty()) {
      map.fail("this case of a project has no command", "Give it one under 'run'.");
    }
    const std::string name = read_name(map.at("name"));
    const Setting* const count = map.find("count");
    if (count == nullptr) return append_case(map, group, std::move(test), name);
    if (map.find("generate") == nullptr) {
      count->fail("'count' repeats only a 'generate' case", "Remove it.");
    }
    const std::int64_t copies = count->integer(1, kMostCases);
    for (std::int64_t i = 1; i <= copies; ++i) {
      append_case(map, group, test, fmt::format("{}-{}", name, i));
    }
  }

  void read_input(const Setting& map, const Group& group, Case& test) const {
    const Setting* const file = map.find("input");
    const Setting* const text = map.find("text");
    const Setting* const call = map.find("generate");
    const auto absent = std::ranges::count(std::array{file, text, call}, nullptr);
    if (absent < 2) {
      map.fail("a case takes only one of 'input', 'text' and 'generate'",
               "Give a file, the input itself, or a generator's call.");
    }
    test.origin.lacks_input = absent == 3;
    if (file != nullptr) test.run.input = read_case_file(*file, keys_, "text");
    if (text != nullptr) test.run.input = Content::of_text(text->text());
    if (call != nullptr) test.origin.generate = read_call(*call, group.bounds);
  }

  void read_answer(const Setting& map, Case& test) {
    const bool has_reference = root_.find("reference") != nullptr;
    // A project's command may give its verdict by its exit code alone.
    if (problem_.is_project() && !test.want.output_rule) test.want.output_rule.emplace();
    read_expected(map, keys_, has_reference, test);
    if (!test.needs_reference() || has_reference || std::exchange(lacks_reference_, true)) return;
    map.fail(test.origin.needs_answer
                 ? "this case has no 'answer' or 'expect', and the problem no 'reference'"
                 : "this case takes a value from the 'reference', and the problem has none",
             "Add either.");
  }

  void append_case(const Setting& map, Group& group, Case test, const std::string& name) {
    if (!case_names_.insert(name).second) {
      map.fail(fmt::format("this group already has a case '{}'", name), "Rename one of the two.");
    }
    if (++case_count_ > kMostCases) {
      map.fail(fmt::format("the problem has more than {} cases", kMostCases), "Use fewer.");
    }
    test.name = name;
    group.cases.push_back(std::move(test));
  }

  void read_solution(const Setting& map) {
    SampleSolution& solution = problem_.solutions.emplace_back();
    keys_.read(map, solution);
    solution.mistake = trim(solution.mistake);
    faults_.attempt([&] { map.at("program"); });
    faults_.with(map, "timed_cases", [&](const Setting& labels) { check_labels(labels); });
    const Setting& verdicts = map.at("verdict");
    if (solution.verdicts.empty()) verdicts.fail("'verdict' is empty", "Name at least one.");
  }

  void check_labels(const Setting& labels) const {
    const std::vector<std::string> listed = read_arguments(labels);
    std::unordered_set<std::string> unknown(listed.begin(), listed.end());
    for (const Group& group : problem_.groups) {
      for (const Case& test : group.cases) unknown.erase(label_of(group, test));
    }
    if (unknown.empty()) return;
    labels.fail(fmt::format("there is no case '{}'", excerpt(*unknown.begin(), 60)),
                "Write each as GROUP/CASE.");
  }

  const Setting& root_;
  Problem problem_;
  Diagnostics faults_;
  KeyReader keys_;
  DescribedInput described_;
  std::vector<std::string> group_names_;
  std::unordered_set<std::string> case_names_;      // of the group being read
  std::unordered_set<std::string> counted_groups_;  // by `total`
  std::int64_t case_count_ = 0;
  bool lacks_reference_ = false;
};

}  // namespace

void complete_problem(Problem& problem) {
  if (problem.title.empty()) problem.title = problem.name;
  const std::string name = name_of_program(problem);
  change_cases(problem, [&](Case& test) { test.run.name = name; });
  for (SampleSolution& solution : problem.solutions) {
    if (!solution.score && solution.verdicts == std::vector{Verdict::AC}) {
      solution.score = max_score(problem);
    }
  }
}

Problem parse_problem_file(std::string_view text, const fs::path& file) {
  const Setting root = parse_settings(text, file);
  check_format(root);
  return ProblemFileReader(root, file).read();
}

}  // namespace gauntlet::formats
