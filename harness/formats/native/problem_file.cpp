#include "formats/native/problem_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "formats/reading.hpp"
#include "model/scoring.hpp"
#include "support/printable.hpp"

namespace gauntlet::formats {
namespace {

constexpr std::int64_t kMostCases = 200000;

// First and alone, since the keys of another version would all look like faults.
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

Bounds read_bounds(const Setting& map, Bounds bounds) {
  for (const Setting& bound : map.entries()) {
    if (bound.key().empty() || bound.key() == "seed" || contains(bound.key(), "=")) {
      bound.fail(fmt::format("'{}' cannot name a bound", bound.key()), "Choose another name.");
    }
    bounds[bound.key()] = bound.text();
  }
  return bounds;
}

// A list's items, or the one value.
std::vector<Setting> one_or_more(const Setting& setting) {
  return setting.is_list() ? setting.items() : std::vector{setting};
}

class ProblemFileReader {
 public:
  ProblemFileReader(const Setting& root, const fs::path& file)
      : root_(root), problem_(problem_in(file.parent_path(), file)) {}

  Problem read() && {
    check_keys(root_, {"format",   "name",      "title",       "credit",    "statements",
                       "limits",   "compare",   "checker",     "languages", "strict",
                       "bounds",   "reference", "brute_force", "validator", "generators",
                       "shrinker", "picture",   "stress",      "groups",    "solutions"});
    if (root_.find("format") == nullptr) {
      faults_.add(InputError(root_.diagnostic("'format' is missing",
                                              fmt::format("Add 'format: {}'.", kProblemFormat))));
    }
    read_description();
    read_programs();
    faults_.with(root_, "limits", [&](const Setting& map) { read_limits(map); });
    faults_.with(root_, "compare", [&](const Setting& value) { read_comparison(value); });
    faults_.with(root_, "checker", [&](const Setting& value) { read_checker(value); });
    faults_.with(root_, "bounds",
                 [&](const Setting& map) { problem_.bounds = read_bounds(map, {}); });
    each(root_, "stress", [&](const Setting& call) { problem_.stress.push_back(read_call(call)); });
    require_items(root_, "groups");
    each(root_, "groups", [&](const Setting& map) { read_group(map); });
    each(root_, "solutions", [&](const Setting& map) { read_solution(map); });
    faults_.throw_if_any();
    return std::move(problem_);
  }

 private:
  void check_keys(const Setting& map, const std::vector<std::string>& keys) {
    map.entries();
    faults_.attempt([&] { map.allow_only(keys); });
  }

  void require_items(const Setting& map, const char* key) {
    faults_.attempt([&] {
      const Setting& list = map.at(key);
      if (list.items().empty()) list.fail(fmt::format("'{}' is empty", key), "Add at least one.");
    });
  }

  template <typename Use>
  void each(const Setting& map, const char* key, Use use) {
    faults_.with(map, key, [&](const Setting& list) {
      for (const Setting& item : list.items()) faults_.attempt([&] { use(item); });
    });
  }

  void read_files(const char* key, std::map<std::string, fs::path>& files, bool may_be_folders) {
    faults_.with(root_, key, [&](const Setting& map) {
      for (const Setting& entry : map.entries()) {
        // Known by name even if its file is missing, so that one fault is reported once.
        fs::path& file = files[entry.key()];
        faults_.attempt([&] { file = read_path(entry, problem_.folder, may_be_folders); });
      }
    });
  }

  fs::path program(const Setting& setting) const { return read_path(setting, problem_.folder); }

  void read_description() {
    faults_.with(root_, "name", [&](const Setting& name) { problem_.name = read_name(name); });
    problem_.title = problem_.name;
    faults_.with(root_, "title", [&](const Setting& title) { problem_.title = title.text(); });
    faults_.with(root_, "credit", [&](const Setting& credit) { problem_.credit = credit.text(); });
    faults_.with(root_, "strict", [&](const Setting& strict) { problem_.strict = strict.flag(); });
    faults_.with(root_, "languages",
                 [&](const Setting& list) { problem_.languages = list.texts(); });
    read_files("statements", problem_.statements, false);
  }

  void read_programs() {
    const auto read_one = [&](const char* key, fs::path& path) {
      faults_.with(root_, key, [&](const Setting& value) { path = program(value); });
    };
    read_one("reference", problem_.reference);
    read_one("brute_force", problem_.brute_force);
    read_one("shrinker", problem_.shrinker);
    read_one("picture", problem_.picture);
    read_files("generators", problem_.generators, true);
    faults_.with(root_, "validator", [&](const Setting& value) {
      for (const Setting& item : one_or_more(value)) {
        faults_.attempt([&] { problem_.validators.push_back(program(item)); });
      }
    });
  }

  void read_limits(const Setting& map) {
    check_keys(map, {"time", "memory", "output", "processes", "compile_time", "compile_memory"});
    const auto read_one = [&](const char* key, double& limit, double most) {
      faults_.with(map, key, [&](const Setting& value) { limit = read_limit(value, most); });
    };
    Limits& limits = problem_.limits;
    read_one("time", limits.time_seconds, kLongestSeconds);
    read_one("memory", limits.memory_mib, kLargestMib);
    read_one("output", limits.output_mib, kLargestMib);
    read_one("compile_time", limits.compile_seconds, kLongestSeconds);
    read_one("compile_memory", limits.compile_memory_mib, kLargestMib);
    faults_.with(map, "processes", [&](const Setting& value) {
      limits.processes = static_cast<int>(value.integer(1, 256));
    });
  }

  void read_comparison(const Setting& value) {
    Comparison& rules = problem_.comparison;
    if (!value.is_map()) {
      rules.mode = value.named<CompareMode>();
      return;
    }
    check_keys(value, {"mode", "ignore_case", "exact_space", "absolute_tolerance",
                       "relative_tolerance", "exact_integers"});
    faults_.with(value, "mode",
                 [&](const Setting& mode) { rules.mode = mode.named<CompareMode>(); });
    const auto read_flag = [&](const char* key, bool& flag) {
      faults_.with(value, key, [&](const Setting& setting) { flag = setting.flag(); });
    };
    read_flag("ignore_case", rules.ignore_case);
    read_flag("exact_space", rules.exact_space);
    read_flag("exact_integers", rules.exact_integers);
    const auto read_tolerance = [&](const char* key, std::optional<double>& tolerance) {
      faults_.with(value, key, [&](const Setting& setting) {
        tolerance = read_amount(setting);
        if (rules.mode != CompareMode::unordered) return;
        setting.fail("lines in any order cannot be compared with a tolerance",
                     "Use another mode, or a checker.");
      });
    };
    read_tolerance("absolute_tolerance", rules.absolute_tolerance);
    read_tolerance("relative_tolerance", rules.relative_tolerance);
    if (rules.exact_space && rules.mode != CompareMode::tokens) {
      value.at("exact_space").fail("'exact_space' belongs to another mode", "Add 'mode: tokens'.");
    }
  }

  void read_checker(const Setting& value) {
    Checker& checker = problem_.checker.emplace();
    if (!value.is_map()) {
      checker.program = program(value);
      return;
    }
    check_keys(value, {"program", "convention", "arguments", "interactive", "passes"});
    faults_.with(value, "interactive",
                 [&](const Setting& flag) { checker.interactive = flag.flag(); });
    faults_.with(value, "passes", [&](const Setting& count) {
      checker.passes = static_cast<int>(count.integer(1, kMostPasses));
    });
    faults_.with(value, "convention", [&](const Setting& convention) {
      checker.convention = convention.named<CheckerConvention>();
    });
    faults_.with(value, "arguments", [&](const Setting& words) {
      checker.arguments = words.is_scalar() ? split_words(words.text()) : words.texts();
    });
    checker.program = program(value.at("program"));
    const bool can_drive =
        checker.convention == CheckerConvention::icpc ||
        (checker.convention == CheckerConvention::testlib && checker.passes == 1);
    if (checker.drives_submission() && !can_drive) {
      value.fail("a checker of this convention cannot run the submission in this way",
                 "Use 'convention: icpc'.");
    }
  }

  GeneratorCall read_call(const Setting& setting) const {
    const auto words = setting.is_list() ? setting.texts() : split_words(setting.text());
    if (words.empty()) {
      setting.fail("this call is empty", "Write a generator's name and arguments.");
    }
    if (!problem_.generators.contains(words.front())) {
      std::vector<std::string> names;
      for (const auto& [name, path] : problem_.generators) names.push_back(name);
      setting.fail(fmt::format("unknown generator '{}'", excerpt(words.front(), 60)),
                   names.empty() ? "Name it under 'generators'." : suggest(words.front(), names));
    }
    return {words.front(), {words.begin() + 1, words.end()}};
  }

  void read_group(const Setting& map) {
    check_keys(map, {"name", "points", "scoring", "require_pass", "reveal", "bounds", "brute_force",
                     "cases"});
    Group group{.bounds = problem_.bounds};
    faults_.attempt([&] {
      group.name = read_name(map.at("name"));
      if (!group_names_.contains(group.name)) return;
      map.fail(fmt::format("there is already a group '{}'", group.name), "Rename one of the two.");
    });
    faults_.attempt([&] { group.points = read_amount(map.at("points")); });
    faults_.with(map, "scoring",
                 [&](const Setting& value) { group.scoring = value.named<Scoring>(); });
    faults_.with(map, "reveal",
                 [&](const Setting& value) { group.reveal = value.named<Reveal>(); });
    faults_.with(map, "brute_force",
                 [&](const Setting& value) { group.brute_force = value.flag(); });
    faults_.with(map, "bounds",
                 [&](const Setting& value) { group.bounds = read_bounds(value, problem_.bounds); });
    faults_.with(map, "require_pass", [&](const Setting& value) {
      group.require_pass = read_requirements(value);
      warn_of_betrayal(value, group);
    });
    require_items(map, "cases");
    case_names_.clear();
    each(map, "cases", [&](const Setting& item) { read_case(item, group); });
    group_names_.insert(group.name);
    const bool weightless =
        !group.cases.empty() &&
        std::ranges::none_of(group.cases, [](const CaseSpec& spec) { return spec.weight > 0; });
    problem_.groups.push_back(std::move(group));
    if (weightless) map.fail("every case of this group has weight 0", "Give one a weight.");
  }

  std::vector<std::string> read_requirements(const Setting& value) const {
    std::vector<std::string> required = value.texts();
    for (const std::string& name : required) {
      if (group_names_.contains(name)) continue;
      std::vector<std::string> earlier;
      for (const Group& group : problem_.groups) earlier.push_back(group.name);
      value.fail(fmt::format("'{}' is not an earlier group", excerpt(name, 60)),
                 suggest(name, earlier));
    }
    return required;
  }

  void warn_of_betrayal(const Setting& requirements, const Group& group) {
    if (group.reveal == Reveal::nothing) return;
    for (const Group& earlier : problem_.groups) {
      if (earlier.reveal != Reveal::nothing || !has(group.require_pass, earlier.name)) continue;
      problem_.warnings.push_back(requirements.diagnostic(
          fmt::format("this shows students whether they passed the hidden group '{}'",
                      earlier.name),
          "Give this group 'reveal: nothing' too."));
    }
  }

  void read_case(const Setting& map, Group& group) {
    static const std::vector<std::string> keys = {"name",     "input", "answer", "text",
                                                  "generate", "count", "fixed",  "weight"};
    check_keys(map, keys);
    CaseSpec spec{.line = map.line()};
    faults_.attempt([&] { read_input(map, spec); });
    faults_.attempt([&] { read_answer(map, spec); });
    faults_.with(map, "fixed", [&](const Setting& value) { spec.fixed = value.flag(); });
    faults_.with(map, "weight", [&](const Setting& value) {
      spec.weight = read_amount(value);
      if (group.scoring == Scoring::sum) return;
      problem_.warnings.push_back(
          value.diagnostic("a weight counts only in a 'sum' group",
                           "Add 'scoring: sum' to the group, or remove it."));
    });

    const std::string name = read_name(map.at("name"));
    const Setting* const count = map.find("count");
    if (count == nullptr) return append_case(map, group, std::move(spec), name);
    if (map.find("generate") == nullptr) {
      count->fail("'count' repeats only a 'generate' case", "Remove it.");
    }
    const std::int64_t copies = count->integer(1, kMostCases);
    for (std::int64_t i = 1; i <= copies; ++i) {
      append_case(map, group, spec, fmt::format("{}-{}", name, i));
    }
  }

  void read_input(const Setting& map, CaseSpec& spec) const {
    const Setting* const file = map.find("input");
    const Setting* const text = map.find("text");
    const Setting* const call = map.find("generate");
    if (std::ranges::count(std::array{file, text, call}, nullptr) != 2) {
      map.fail("a case needs exactly one of 'input', 'text' and 'generate'",
               "Give a file, the input itself, or a generator's call.");
    }
    if (file != nullptr) spec.input = Content::of_file(read_path(*file, problem_.folder, false));
    if (text != nullptr) spec.input = Content::of_text(text->text());
    if (call != nullptr) spec.generate = read_call(*call);
  }

  void read_answer(const Setting& map, CaseSpec& spec) {
    const Setting* const answer = map.find("answer");
    if (answer == nullptr && problem_.checker && problem_.checker->drives_submission()) {
      spec.answer.emplace();  // a reference cannot run without the checker, so it writes none
      return;
    }
    if (answer == nullptr) {
      if (root_.find("reference") != nullptr || std::exchange(lacks_reference_, true)) return;
      map.fail("this case has no 'answer', and the problem no 'reference' to write one",
               "Add either.");
    }
    spec.answer = Content::of_file(read_path(*answer, problem_.folder, false));
    const Setting* const fixed = map.find("fixed");
    if (map.find("generate") != nullptr &&
        (fixed == nullptr || !fixed->flag() || map.find("count") != nullptr)) {
      answer->fail("one answer cannot fit an input that changes with the seed",
                   "Let the reference write it, or add 'fixed: true' and remove any 'count'.");
    }
  }

  void append_case(const Setting& map, Group& group, CaseSpec spec, const std::string& name) {
    if (!case_names_.insert(name).second) {
      map.fail(fmt::format("this group already has a case '{}'", name), "Rename one of the two.");
    }
    if (++case_count_ > kMostCases) {
      map.fail(fmt::format("the problem has more than {} cases", kMostCases), "Use fewer.");
    }
    spec.name = name;
    group.cases.push_back(std::move(spec));
  }

  void read_solution(const Setting& map) {
    check_keys(map, {"program", "verdict", "score", "mistake", "step"});
    SampleSolution& solution = problem_.solutions.emplace_back();
    faults_.attempt([&] { solution.program = program(map.at("program")); });
    faults_.attempt([&] {
      const Setting& verdicts = map.at("verdict");
      for (const Setting& verdict : one_or_more(verdicts)) {
        solution.verdicts.push_back(verdict.named<Verdict>());
      }
      if (solution.verdicts.empty()) verdicts.fail("'verdict' is empty", "Name at least one.");
    });
    if (solution.verdicts == std::vector{Verdict::AC}) solution.score = max_score(problem_);
    faults_.with(map, "score", [&](const Setting& value) { solution.score = read_amount(value); });
    faults_.with(map, "mistake",
                 [&](const Setting& value) { solution.mistake = trim(value.text()); });
    faults_.with(map, "step", [&](const Setting& value) {
      solution.step = static_cast<int>(value.integer(1, 1000));
    });
  }

  const Setting& root_;
  Problem problem_;
  Faults faults_;
  std::unordered_set<std::string> group_names_;
  std::unordered_set<std::string> case_names_;  // of the group being read
  std::int64_t case_count_ = 0;
  bool lacks_reference_ = false;
};

}  // namespace

Problem parse_problem_file(std::string_view text, const fs::path& file) {
  const Setting root = Setting::parse(text, file);
  check_format(root);
  return ProblemFileReader(root, file).read();
}

}  // namespace gauntlet::formats
