// Hydro's test data: config.yaml or config.ini, beside the cases or in testdata/.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "formats/format.hpp"
#include "formats/hydro_ini.hpp"
#include "formats/plain/case_files.hpp"
#include "formats/reading.hpp"
#include "model/problem.hpp"

namespace gauntlet::formats {
namespace {

const std::vector<std::string>& hydro_keys() {
  static const std::vector<std::string> keys = {"type",
                                                "time",
                                                "memory",
                                                "score",
                                                "checker_type",
                                                "checker",
                                                "interactor",
                                                "validator",
                                                "cases",
                                                "subtasks",
                                                "langs",
                                                "detail",
                                                "judge_extra_files",
                                                "user_extra_files",
                                                "filename",
                                                "multi_pass",
                                                "time_limit_rate",
                                                "memory_limit_rate",
                                                "subType",
                                                "target",
                                                "redirect",
                                                "answers",
                                                "manager",
                                                "num_processes"};
  return keys;
}

// Empty if there is none. Luogu's config.yml has other keys.
fs::path hydro_settings(const fs::path& folder) {
  if (is_there(folder / "config.yaml")) return folder / "config.yaml";
  fs::path file = folder / "config.yml";
  if (!is_there(file)) return find_hydro_ini(folder);
  const Setting root = Setting::load(file);
  const auto is_known = [](const Setting& entry) { return has(hydro_keys(), entry.key()); };
  return std::ranges::any_of(root.entries(), is_known) ? file : fs::path();
}

Setting load_hydro_settings(const fs::path& data, const fs::path& file) {
  if (file.empty()) return Setting::parse("", data);
  return lowercase(file.extension().native()) == ".ini" ? load_hydro_ini(file)
                                                        : Setting::load(file);
}

// A number, then one of the units or none.
double read_with_unit(const Setting& setting, const std::map<std::string, double>& units,
                      double most) {
  const std::string text = lowercase(trim(setting.text()));
  const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto unit = units.find(std::string(trim(text.substr(end))));
  const double value =
      unit == units.end() ? 0 : parse_number(text.substr(0, end)).value_or(0) * unit->second;
  if (value <= 0 || value > most) {
    setting.fail(fmt::format("'{}' is not a limit", setting.text()),
                 "Write it as in 1s, 500ms or 256m.");
  }
  return value;
}

// `rules` with the limits that `map` states.
Case with_hydro_limits(const Setting& map, Case rules) {
  constexpr double kKib = 1.0 / 1024;
  static const std::map<std::string, double> seconds = {
      {"", 1e-3}, {"ms", 1e-3}, {"s", 1}, {"us", 1e-6}};
  static const std::map<std::string, double> mebibytes = {{"", 1},     {"k", kKib}, {"kb", kKib},
                                                          {"m", 1},    {"mb", 1},   {"mib", 1},
                                                          {"g", 1024}, {"gb", 1024}};
  if (const Setting* const time = map.find("time")) {
    set_own_time(rules, read_with_unit(*time, seconds, kSeconds.most));
  }
  if (const Setting* const memory = map.find("memory")) {
    set_own_memory(rules, read_with_unit(*memory, mebibytes, kSize.most));
  }
  return rules;
}

// The parts without a score share what the others leave of `total`. Each gets whole points, and the
// last one gets the rest.
template <typename Part>
void share_points(std::vector<Part>& parts, double Part::* score, double total) {
  double open = 0;
  for (const Part& part : parts) {
    total -= part.*score;
    open += part.*score == 0 ? 1 : 0;
  }
  total = std::max(total, 0.0);
  for (Part& part : parts) {
    if (part.*score != 0) continue;
    part.*score = open == 1 ? total : std::floor(total / open);
    total -= part.*score;
    --open;
  }
}

// Hydro puts "sub2-7" in subtask 2, which passes or fails as a whole.
std::optional<std::int64_t> subtask_in_name(const std::string& name) {
  constexpr const char* kDigits = "0123456789";
  const std::size_t dash = name.find_last_not_of(kDigits);
  if (dash == std::string::npos || dash == 0 || dash + 1 == name.size()) return std::nullopt;
  if (name[dash] != '-' && name[dash] != '_') return std::nullopt;
  const std::size_t start = name.find_last_not_of(kDigits, dash - 1) + 1;
  return parse_integer(name.substr(start, dash - start));
}

class HydroReader {
 public:
  HydroReader(const fs::path& folder, const fs::path& data, const fs::path& file)
      : data_(data),
        root_(load_hydro_settings(data, file)),
        problem_(problem_in(folder, file.empty() ? folder : file)) {}

  Problem read() && {
    root_.entries();
    faults_.attempt([&] { root_.allow_only(hydro_keys()); });
    refuse_features();
    faults_.attempt([&] { problem_.defaults.limits = with_hydro_limits(root_, {}).limits; });
    faults_.with(root_, "langs", [&](const Setting& list) { read_languages(list); });
    faults_.with(root_, "filename", [&](const Setting& name) {
      problem_.defaults.run.file_io = files_named(read_name(name));
    });
    faults_.attempt([&] { read_checker(); });
    faults_.attempt([&] { read_subtasks(); });
    faults_.throw_if_any();
    share_scores();
    lift_common_limits(problem_);
    return std::move(problem_);
  }

 private:
  void refuse_features() {
    for (const char* key :
         {"user_extra_files", "multi_pass", "time_limit_rate", "memory_limit_rate", "redirect"}) {
      faults_.with(root_, key, [&](const Setting& value) {
        const bool empty = value.is_scalar()
                               ? value.text().empty()
                               : (value.is_list() ? value.items() : value.entries()).empty();
        if (!empty) refuse_feature(value, fmt::format("Hydro's {}", key));
      });
    }
  }

  void read_languages(const Setting& list) {
    const std::map<std::string, std::string> names = {
        {"cc", "cpp"},    {"py", "python"},  {"rs", "rust"}, {"js", "javascript"},
        {"kt", "kotlin"}, {"pas", "pascal"}, {"rb", "ruby"}};
    for (const std::string& code : list.texts()) {
      const std::string family = split(code, '.').front();
      problem_.languages.push_back(names.contains(family) ? names.at(family) : family);
    }
    problem_.optional_languages = problem_.languages;
    allow_scripts_if_listed(problem_);
  }

  fs::path program(const char* key) const {
    const Setting& value = root_.at(key);
    return read_inner_file(value.is_map() ? value.at("file") : value, data_);
  }

  void read_checker() {
    const Setting* const type = root_.find("type");
    if (type != nullptr && type->text() == "interactive") {
      problem_.defaults.check.checker = Checker{.program = program("interactor"),
                                                .convention = CheckerConvention::hydro,
                                                .interactive = true};
      return;
    }
    if (type != nullptr && type->text() != "default") {
      refuse_feature(*type, "problems of type " + type->text());
    }
    const Setting* const kind = root_.find("checker_type");
    if (kind == nullptr || kind->text() == "default") return;
    if (kind->text() == "strict") {
      problem_.defaults.check.comparison = {.mode = CompareMode::exact, .loose_line_ends = true};
      return;
    }
    using enum CheckerConvention;
    const std::map<std::string, CheckerConvention> conventions = {
        {"testlib", hydro}, {"kattis", icpc}, {"icpc", icpc}, {"hustoj", hustoj}, {"qduoj", qduoj}};
    if (!conventions.contains(kind->text())) {
      refuse_feature(*kind, "checkers of type " + kind->text());
    }
    const Setting& checker = root_.at("checker");
    if (checker.is_scalar() && !contains(checker.text(), ".") &&
        !is_there(data_ / checker.text())) {
      refuse_feature(checker, "Hydro's built-in checkers, without their source");
    }
    problem_.defaults.check.checker =
        Checker{.program = program("checker"), .convention = conventions.at(kind->text())};
  }

  void read_subtasks() {
    if (const Setting* const cases = root_.find("cases");
        cases != nullptr && !cases->items().empty()) {
      Group& group = subtasks_[1] = {.name = "all", .scoring = Scoring::sum};
      read_cases(*cases, case_rules(), group);
    } else if (const Setting* const list = root_.find("subtasks")) {
      for (const Setting& map : list->items()) faults_.attempt([&] { read_subtask(map); });
    }
    const auto is_empty = [](const auto& subtask) { return subtask.second.cases.empty(); };
    faults_.throw_if_any();
    if (std::ranges::all_of(subtasks_, is_empty)) find_cases();
    if (subtasks_.empty() || std::ranges::any_of(subtasks_, is_empty)) {
      throw InputError(problem_.file, "has no cases, or a subtask without any",
                       "List them under 'cases'.");
    }
  }

  void read_subtask(const Setting& map) {
    map.allow_only({"id", "score", "type", "if", "time", "memory", "cases"});
    const Setting* const given = map.find("id");
    const std::int64_t id = given != nullptr ? given->integer(0) : std::ssize(subtasks_) + 1;
    if (subtasks_.contains(id)) {
      map.fail(fmt::format("there is already a subtask {}", id), "Give each its own 'id'.");
    }
    Group& group = subtasks_[id] = {.name = fmt::format("subtask{}", id), .scoring = Scoring::min};
    if (const Setting* const score = map.find("score")) group.points = read_amount(*score);
    if (const Setting* const type = map.find("type")) {
      constexpr std::array kTypes = {Scoring::sum, Scoring::min, Scoring::max, Scoring::pass_fail};
      group.scoring = kTypes.at(type->choice({"sum", "min", "max", "pass-fail"}));
    }
    if (const Setting* const list = map.find("if")) {
      for (const Setting& item : list->items()) {
        const std::int64_t other = item.integer(0);
        if (other >= id) refuse_feature(item, "a subtask that depends on a later one");
        group.require_pass.push_back(fmt::format("subtask{}", other));
      }
    }
    rules_[id] = with_hydro_limits(map, case_rules());
    if (const Setting* const cases = map.find("cases")) read_cases(*cases, rules_[id], group);
  }

  // The rules that every case starts from. Hydro counts a kattis checker's score.txt only for a
  // rejected output, and the ICPC format only for an accepted one. So that file is a judge error
  // here.
  Case case_rules() const {
    Case rules = problem_.defaults;
    const bool may_score =
        problem_.checker() && problem_.checker()->convention == CheckerConvention::icpc;
    rules.check.scores.mode =
        may_score ? CheckerScores::Mode::strict : CheckerScores::Mode::lenient;
    return rules;
  }

  Content read_case_file(const Setting& map, const char* key) const {
    const Setting* const file = map.find(key);
    if (file == nullptr || file->text().empty() || file->text() == "/dev/null") return {};
    return Content::of_file(read_inner_file(*file, data_));
  }

  void read_cases(const Setting& list, const Case& rules, Group& group) {
    UniqueNames names;
    for (const Setting& map : list.items()) {
      faults_.attempt([&] {
        map.allow_only({"id", "input", "output", "time", "memory", "score"});
        Case own = with_hydro_limits(map, rules);
        const Content input = read_case_file(map, "input");
        const Setting* const score = map.find("score");
        if (score != nullptr && group.scoring != Scoring::sum &&
            read_amount(*score) != group.points && read_amount(*score) != 0) {
          refuse_feature(*score, "a case's own score outside a 'sum' subtask");
        }
        own.weight = score != nullptr ? read_amount(*score) : 0;
        own.origin.line = map.line();
        group.cases.push_back(
            case_like(own, names.make(input.file.empty() ? "empty" : input.file.stem().string()),
                      input, read_case_file(map, "output")));
      });
    }
  }

  void find_cases() {
    const CaseFiles found = find_case_files(data_);
    found.throw_if_faulty();
    problem_.warnings = found.warnings;
    for (const CaseFolder& folder : found.folders) {
      if (!folder.name.empty()) {
        throw InputError(data_ / folder.name, "holds cases that Hydro would not find",
                         "List them in config.yaml.");
      }
      for (const Case& test : folder.cases) {
        const auto named = subtask_in_name(test.name);
        const std::int64_t id = named.value_or(1);
        const Group fresh{.name = fmt::format("subtask{}", id),
                          .scoring = named ? Scoring::min : Scoring::sum};
        Case rules = rules_.try_emplace(id, case_rules()).first->second;
        rules.weight = 0;
        subtasks_.try_emplace(id, fresh).first->second.cases.push_back(
            case_like(rules, test.name, test.run.input, test.want.output));
      }
    }
  }

  void share_scores() {
    for (auto& [id, group] : subtasks_) problem_.groups.push_back(std::move(group));
    share_points(problem_.groups, &Group::points, 100);
    for (Group& group : problem_.groups) {
      if (group.scoring == Scoring::sum) {
        share_points(group.cases, &Case::weight, group.points);
        group.points = 0;
        for (const Case& test : group.cases) group.points += test.weight;
      }
      if (group.scoring == Scoring::sum && group.points > 0) continue;
      for (Case& test : group.cases) test.weight = 1;
    }
  }

  fs::path data_;
  Setting root_;
  Problem problem_;
  Diagnostics faults_;
  std::map<std::int64_t, Group> subtasks_;
  std::map<std::int64_t, Case> rules_;  // of each subtask
};

bool is_hydro_export(const fs::path& folder) {
  return is_there(folder / "problem.yaml") && is_there(folder / "testdata") &&
         !is_there(folder / "data");
}

bool is_hydro_problem(const fs::path& folder) {
  return is_hydro_export(folder) ||
         (!is_there(folder / "problem.yaml") && !hydro_settings(folder).empty());
}

Problem load_hydro(const Location& at) {
  const fs::path& folder = at.path;
  const fs::path data = is_hydro_export(folder) ? folder / "testdata" : folder;
  if (data != folder) refuse_misnamed_settings(data);
  Problem problem = HydroReader(folder, data, hydro_settings(data)).read();
  if (data != folder) {
    const Setting description = Setting::load(folder / "problem.yaml");
    if (const Setting* const title = description.find("title")) problem.title = title->text();
  }
  return problem;
}

}  // namespace

Format hydro_format() { return {"hydro", is_hydro_problem, load_hydro}; }

}  // namespace gauntlet::formats
