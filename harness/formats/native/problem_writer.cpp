// A problem is written in four steps: it is simplified, its files are copied, its settings are
// written, and the result is loaded and compared with it. Each step follows the records' lists of
// fields. The comparison also uses operator==, so it finds a field that is missing from a list.
#include "formats/native/problem_writer.hpp"

#include <fmt/core.h>

#include <cmath>
#include <type_traits>

#include "formats/native/file_copier.hpp"
#include "formats/native/problem_file.hpp"
#include "formats/reading.hpp"
#include "support/fields.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::formats {
namespace {

// Calls `use` with the key and both values of each field in which the records differ.
template <Record Value, typename Use>
void for_each_difference(const Value& one, const Value& other, Use use) {
  const auto compare = [&](const char* key, const auto& value, const auto& other_value, auto...) {
    if (value != other_value) use(key, value, other_value);
  };
  for_each_field_pair(one, other, compare);
}

// Takes out the parts that name no group of the problem. False if nothing is left.
bool keep_known_groups(ScoreRule& rule, const std::vector<std::string>& groups) {
  std::vector<ScoreRule> kept;
  for (ScoreRule& part : rule.parts) {
    if (keep_known_groups(part, groups)) kept.push_back(std::move(part));
  }
  rule.parts = std::move(kept);
  return !rule.parts.empty() || has(groups, rule.group);
}

// Drops the settings that have no effect, some of which the reader would refuse or warn of.
void simplify(Problem& problem) {
  std::vector<std::string> earlier;
  for (Group& group : problem.groups) {
    std::erase_if(group.require_pass, [&](const auto& name) { return !has(earlier, name); });
    earlier.push_back(group.name);
    if (uses_weights(group.scoring) && group.points > 0) continue;
    for (Case& test : group.cases) test.weight = 1;
  }
  if (problem.total && !keep_known_groups(*problem.total, earlier)) problem.total.reset();
  change_cases(problem, [&](Case& test) {
    // What the reference gave is now given.
    if (test.want.errors) test.want.errors->from_reference = false;
    if (test.want.exit.kind == ExitRule::Kind::reference) {
      test.want.exit.kind = ExitRule::Kind::code;
    }
    Checking& check = test.check;
    if (check.checker) check.comparison = problem.defaults.check.comparison;
    if (!check.checker || !check.checker->gives_points()) check.scores = {};
  });
  std::erase_if(problem.solutions, [](const auto& solution) { return solution.verdicts.empty(); });
  for (SampleSolution& solution : problem.solutions) {
    if (!problem.time_rule) solution.timed = false;
    if (!solution.timed) solution.timed_cases.clear();
  }
}

// Writes the settings that differ from what a reader would assume without them.
class SettingsWriter {
 public:
  explicit SettingsWriter(fs::path folder) : folder_(std::move(folder)) {}

  std::string text_of(const Problem& problem) {
    yaml_.text("format", kProblemFormat);
    write_changes(problem, {});
    // The values that cannot occur have these keys written in any case.
    write_changes(problem.defaults, {.limits = {.time_seconds = -1, .memory_mib = -1}});
    yaml_.list("groups", problem.groups, [&](const Group& group) {
      Group assumed{.points = -1, .bounds = problem.bounds};
      // Such a group has another default, so its `reveal` is always written.
      if (group.has_derived_cases()) {
        assumed.reveal = group.reveal == Reveal::cases ? Reveal::nothing : Reveal::cases;
      }
      write_changes(group, assumed);
      if (group.has_derived_cases()) {
        write_derived_rules(group, problem);
      } else {
        write_cases(group.cases, problem.defaults);
      }
    });
    if (!problem.solutions.empty()) write("solutions", problem.solutions);
    return yaml_.take();
  }

 private:
  static constexpr auto kOneLine = YamlWriter::Style::one_line;

  // Such a group has no list of cases, and only these rules of its own.
  void write_derived_rules(const Group& group, const Problem& problem) {
    const Case& first = group.cases.front();
    const Case& before =
        group.memcheck.empty() ? problem.defaults : base_of(problem, group).cases.front();
    Case rules = before;
    rules.limits = first.limits;
    rules.hint = first.hint;
    if (!group.command.empty()) rules.run.files = first.run.files;
    write_changes(rules, before);
  }

  // Rules that all cases share are written once, for the group.
  void write_cases(const std::vector<Case>& cases, const Case& defaults) {
    bool are_alike = true;
    for (const Case& test : cases) {
      for_each_difference(test, cases.front(),
                          [&](const auto&... /*field*/) { are_alike = false; });
    }
    const Case& shared = are_alike ? cases.front() : defaults;
    write_changes(shared, defaults);
    const auto write_case = [&](const Case& test) {
      yaml_.text("name", test.name);
      if (test.probe.kind == Probe::Kind::unit_test) {
        yaml_.text("id", test.probe.subject);
      } else {
        write("input", test.run.input);
        if (!test.want.output_rule) write("answer", test.want.output);
      }
      if (test.weight != 1) yaml_.number("weight", test.weight);
      write_changes(test, shared);
    };
    yaml_.list("cases", cases, write_case, kOneLine);
  }

  template <Record Value>
  void write_changes(const Value& record, const Value& assumed) {
    for_each_difference(
        record, assumed,
        [&]<typename Field>(const char* key, const Field& value, const Field& before) {
          // A `compare` replaces the one before it, and the other maps are laid over theirs.
          if constexpr (std::is_same_v<Field, ExitRule>) {
            const bool is_code = value.kind == ExitRule::Kind::code;
            is_code ? yaml_.integer(key, value.code) : yaml_.text(key, name_of(value.kind));
          } else if constexpr (Record<Field> && !std::is_same_v<Field, Comparison>) {
            yaml_.map(key, [&] { this->write_changes(value, before); }, kOneLine);
          } else {
            this->write(key, value);
          }
        });
  }

  template <typename Value>
  void write(const std::string& key, const Value& value) {
    if constexpr (Record<Value>) {
      const auto style = std::is_same_v<Value, ScoreRule> ? YamlWriter::Style::block : kOneLine;
      yaml_.map(key, [&] { write_changes(value, {}); }, style);
    } else if constexpr (kIsOptional<Value>) {
      if (value) write(key, *value);
    } else if constexpr (kIsVector<Value>) {
      write_list(key, value);
    } else if constexpr (requires { typename Value::mapped_type; }) {
      yaml_.map(
          key,
          [&] {
            for (const auto& [name, item] : value) write(name, item);
          },
          kOneLine);
    } else if constexpr (std::is_same_v<Value, bool>) {
      yaml_.flag(key, value);
    } else if constexpr (std::is_arithmetic_v<Value>) {
      std::isinf(value) ? yaml_.text(key, "unbounded") : yaml_.number(key, value);
    } else {
      yaml_.text(key, word(value));
    }
  }

  template <typename Item>
  void write_list(const std::string& key, const std::vector<Item>& items) {
    if constexpr (Record<Item>) {
      yaml_.list(key, items, [&](const Item& item) { write_changes(item, {}); });
    } else {
      std::vector<std::string> words;
      for (const Item& item : items) words.push_back(word(item));
      yaml_.texts(key, words);
    }
  }

  static std::string word(const std::string& text) { return text; }
  std::string word(const fs::path& path) const { return path.lexically_relative(folder_); }
  std::string word(const Content& data) const { return word(data.file); }
  template <typename Enum>
    requires std::is_enum_v<Enum>
  static std::string word(Enum value) {
    return name_of(value);
  }

  fs::path folder_;
  YamlWriter yaml_;
};

// The problem without what only says where it came from.
Problem settings_of(Problem problem) {
  change_cases(problem, [](Case& test) {
    test.origin = {};
    test.built = {};
  });
  if (problem.time_rule) problem.time_rule->whole.reset();
  problem.format.clear();
  problem.folder = problem.file = problem.archive = fs::path();
  problem.input_line = 1;
  problem.guessed_files.reset();
  problem.warnings.clear();
  problem.all_groups.reset();
  return problem;
}

ExportLosses differences(const Problem& wanted, const Problem& loaded) {
  ExportLosses losses;
  const auto compare = [&]<Record Value>(const Value& one, const Value& other,
                                         const std::string& owner) {
    for_each_difference(one, other, [&](const char* key, const auto&... /*values*/) {
      losses.push_back(fmt::format("'{}' of {} is not the same in the copy.", key, owner));
    });
  };
  compare(wanted, loaded, "the problem");
  compare(wanted.defaults, loaded.defaults, "the problem");
  for (std::size_t g = 0; g < wanted.groups.size(); ++g) {
    const Group& group = wanted.groups[g];
    compare(group, loaded.groups.at(g), "group " + group.name);
    for (std::size_t i = 0; i < group.cases.size(); ++i) {
      compare(group.cases[i], loaded.groups[g].cases.at(i),
              "case " + label_of(group, group.cases[i]));
    }
  }
  if (losses.empty() && wanted != loaded) losses.emplace_back("Some settings are not in the copy.");
  return losses;
}

}  // namespace

ExportLosses write_problem(Problem problem, const fs::path& folder) {
  fs::create_directories(folder);
  const fs::path file = fs::canonical(folder) / kProblemFile;
  simplify(problem);
  copy_files_of(problem, file.parent_path());
  const std::string text = SettingsWriter(file.parent_path()).text_of(problem);
  write_file(file, text);

  const Problem loaded = parse_problem_file(text, file);
  if (problem.name.empty()) problem.name = loaded.name;
  complete_problem(problem);
  return differences(settings_of(std::move(problem)), settings_of(loaded));
}

}  // namespace gauntlet::formats
