// problem.yaml, and the files in which DOMjudge keeps the time limit.
#include <fmt/core.h>

#include "formats/icpc/icpc.hpp"
#include "formats/icpc/parts.hpp"

namespace gauntlet::formats {
namespace {

// The format's codes, but for those that stand for a language of the built-in table.
constexpr std::string_view kLanguageCodes =
    "ada algol68 apl bash cobol crystal csharp d dart elixir erlang forth fortran fsharp gerbil "
    "haskell julia lisp lua modula2 nim objectivec ocaml octave odin perl php prolog python2 "
    "racket ruby scala simula smalltalk snobol swift typescript visualbasic zig";

class IcpcSettingsReader {
 public:
  IcpcSettingsReader(IcpcPackage& package, Setting root)
      : package_(package),
        problem_(package.problem),
        faults_(package.faults),
        root_(std::move(root)) {}

  void read() {
    read_version();
    check_keys(root_,
               {"problem_format_version", "type", "name", "uuid", "version", "credits", "source",
                "license", "rights_owner", "embargo_until", "limits", "keywords", "languages",
                "allow_file_writing", "constants"},
               {"author", "source_url", "validation", "validator_flags", "grading", "scoring",
                "libraries"});
    problem_.defaults.check.comparison = default_validation({}, problem_.file);
    problem_.defaults.limits = {.memory_mib = 2048, .time_factors = false, .compile_seconds = 60};
    package_.checks.legacy = package_.legacy;
    package_.checks.accept_margin = package_.legacy ? 5 : 2;
    package_.checks.time_margin = package_.legacy ? 2 : 1.5;
    problem_.time_rule = TimeRule{.multiplier = package_.checks.accept_margin};

    faults_.with(root_, "type", [&](const Setting& value) { read_type(value); });
    faults_.with(root_, "validation", [&](const Setting& value) { read_validation(value); });
    faults_.with(root_, "validator_flags",
                 [&](const Setting& value) { package_.validator_flags = read_arguments(value); });
    faults_.with(root_, "limits", [&](const Setting& map) { read_limits(map); });
    faults_.with(root_, "constants", [&](const Setting& map) { read_constants(map); });
    faults_.with(root_, "languages", [&](const Setting& value) { read_languages(value); });
    faults_.with(root_, "libraries",
                 [](const Setting& value) { refuse_feature(value, "libraries"); });
    for (const char* key : {"grading", "scoring"}) faults_.with(root_, key, check_objective);
    read_description();
    faults_.attempt([&] { read_domjudge_limit(); });
    faults_.attempt([&] { find_output_validator(); });
  }

 private:
  void read_version() {
    const Setting* const version = root_.find("problem_format_version");
    if (version == nullptr) return;
    const std::string& name = version->text();
    package_.legacy = name == "legacy" || name == "legacy-icpc";
    const std::vector<std::string> newer = {"2023-07", "2023-07-draft", "2025-09", "2025-09-draft",
                                            "draft"};
    if (package_.legacy || has(newer, name)) return;
    version->fail(fmt::format("version '{}' of the package format is not known", name),
                  "This Gauntlet reads legacy, 2023-07-draft and 2025-09.");
  }

  void check_keys(const Setting& map, std::vector<std::string> keys,
                  const std::vector<std::string>& older) {
    for (const Setting& entry : map.entries()) {
      if (!package_.legacy && has(older, entry.key())) package_.warn_obsolete(entry);
    }
    keys.insert(keys.end(), older.begin(), older.end());
    faults_.attempt([&] { map.allow_only(keys); });
  }

  void read_type(const Setting& value) {
    const std::vector<std::string> types = {"pass-fail", "scoring", "interactive", "multi-pass"};
    const std::vector<std::string> words = read_arguments(value);
    for (const std::string& word : words) {
      if (word == "submit-answer") refuse_feature(value, "submit-answer problems");
      if (!has(types, word)) {
        value.fail(fmt::format("unknown type '{}'", word), suggest(word, types));
      }
    }
    package_.scoring = has(words, "scoring");
    if (package_.scoring && has(words, "pass-fail")) {
      value.fail("a problem cannot be both 'scoring' and 'pass-fail'", "Remove one of the two.");
    }
    read_driving(words);
  }

  void read_driving(const std::vector<std::string>& words) {
    if (has(words, "interactive")) checker_.interactive = true;
    if (has(words, "multi-pass")) checker_.passes = 2;
  }

  void read_validation(const Setting& value) {
    const std::vector<std::string> known = {"default", "custom", "interactive", "score",
                                            "multi-pass"};
    const std::vector<std::string> words = read_arguments(value);
    for (const std::string& word : words) {
      if (!has(known, word)) {
        value.fail(fmt::format("unknown validation '{}'", word), suggest(word, known));
      }
    }
    custom_ = has(words, "custom");
    package_.validator_scores = has(words, "score");
    read_driving(words);
  }

  static void check_objective(const Setting& map) {
    const Setting* const objective = map.find("objective");
    if (objective != nullptr && objective->choice({"max", "min"}) == 1) {
      refuse_feature(*objective, "a score that is to be minimised");
    }
  }

  void read_limits(const Setting& map) {
    check_keys(map,
               {"time_limit", "time_multipliers", "time_resolution", "memory", "output", "code",
                "compilation_time", "compilation_memory", "validation_time", "validation_memory",
                "validation_output", "validation_passes"},
               {"time_multiplier", "time_safety_margin"});
    const auto read_one = [&](const Setting& from, const char* key, double& limit, double most) {
      faults_.with(from, key, [&](const Setting& value) { limit = read_limit(value, most); });
    };
    Limits& limits = problem_.defaults.limits;
    read_one(map, "time_limit", limits.time_seconds, kSeconds.most);
    read_one(map, "memory", limits.memory_mib, kSize.most);
    read_one(map, "output", limits.output_mib, kSize.most);
    read_one(map, "code", limits.source_kib, kSize.most);
    read_one(map, "compilation_time", limits.compile_seconds, kSeconds.most);
    read_one(map, "compilation_memory", limits.compile_memory_mib, kSize.most);
    read_one(map, "validation_time", checker_.seconds, kSeconds.most);
    read_one(map, "validation_memory", checker_.memory_mib, kSize.most);

    TimeRule rule = problem_.time_rule.value_or(TimeRule{});
    read_one(map, "time_resolution", rule.resolution, kSeconds.most);
    read_one(map, "time_multiplier", rule.multiplier, kFactor.most);
    read_one(map, "time_safety_margin", package_.checks.time_margin, kFactor.most);
    faults_.with(map, "time_multipliers", [&](const Setting& factors) {
      check_keys(factors, {"ac_to_time_limit", "time_limit_to_tle"}, {});
      read_one(factors, "ac_to_time_limit", rule.multiplier, kFactor.most);
      read_one(factors, "time_limit_to_tle", package_.checks.time_margin, kFactor.most);
    });
    package_.checks.accept_margin = rule.multiplier;
    problem_.time_rule = map.find("time_limit") == nullptr ? std::optional(rule) : std::nullopt;

    faults_.with(map, "validation_passes", [&](const Setting& value) {
      if (checker_.passes > 1) checker_.passes = static_cast<int>(value.integer(2, kMostPasses));
    });
  }

  void read_constants(const Setting& map) {
    for (const Setting& constant : map.entries()) {
      const std::string& value = (constant.is_map() ? constant.at("value") : constant).text();
      package_.constants["{{" + constant.key() + "}}"] = value;
      package_.constants["{{" + constant.key() + ".value}}"] = value;
      if (!constant.is_map()) continue;
      for (const Setting& variant : constant.entries()) {
        package_.constants["{{" + constant.key() + "." + variant.key() + "}}"] = variant.text();
      }
    }
  }

  void read_languages(const Setting& value) {
    const std::vector<std::string> codes = read_arguments(value);
    if (has(codes, "all")) return;
    for (const std::string& code : codes) {
      problem_.languages.push_back(language_of_code(code));
      // Any other code is a typo, unless the language table has it.
      if (has(split_words(kLanguageCodes), code)) problem_.optional_languages.push_back(code);
    }
    allow_scripts_if_listed(problem_);
  }

  void read_description() {
    faults_.with(root_, "name", [&](const Setting& name) {
      if (name.is_scalar()) problem_.title = name.text();
      if (name.is_scalar() || name.entries().empty()) return;
      problem_.title = (name.find("en") != nullptr ? name.at("en") : name.entries().front()).text();
    });
    faults_.with(root_, "source", [&](const Setting& source) {
      if (!source.is_list()) {
        problem_.credit = (source.is_map() ? source.at("name") : source).text();
      }
    });
    faults_.with(root_, "keywords", [&](const Setting& words) {
      problem_.defaults.limits.time_factors = has(read_arguments(words), kTimeFactorsKeyword);
    });
  }

  void set_time_limit(std::string_view text, const fs::path& file, int line) {
    const double seconds = parse_number(trim(text)).value_or(0);
    if (seconds <= 0 || seconds > kSeconds.most) {
      throw InputError(
          Diagnostic{file, line, 0, "this is not a time limit", "Write seconds, such as 1.5."});
    }
    if (!problem_.time_rule) return;
    problem_.time_rule.reset();
    problem_.defaults.limits.time_seconds = seconds;
  }

  void read_domjudge_limit() {
    if (const fs::path ini = package_.folder() / "domjudge-problem.ini"; is_there(ini)) {
      const std::string text = read_user_file(ini, kMebibyte);
      int number = 0;
      for (const std::string& line : split(without_bom(text), contains(text, "\n") ? '\n' : '\r')) {
        ++number;
        const std::vector<std::string> sides = split(line, '=');
        const std::string key = lowercase(trim(sides.front()));
        const std::vector<std::string> words = split_words(sides.back());
        if (sides.size() < 2 || words.empty() || words.front().empty()) continue;
        if (key == "timelimit") set_time_limit(words.front(), ini, number);
        if (key == "special_run" || key == "special_compare") {
          throw unsupported(ini, "DOMjudge's " + key);
        }
      }
    }
    if (const fs::path file = package_.folder() / ".timelimit"; is_there(file)) {
      set_time_limit(without_bom(read_user_file(file, kMebibyte)), file, 1);
    }
  }

  // The folder is the program, unless it only wraps one.
  std::vector<fs::path> validator_programs() const {
    const fs::path folder = package_.folder() / "output_validator";
    const std::vector<fs::path> entries = entries_of(folder);
    std::vector<fs::path> older = programs_in(package_.folder() / "output_validators");
    if (entries.empty() || (package_.legacy && !older.empty())) return older;
    const fs::path name = entries.front().filename();
    return entries.size() == 1 && name != "run" && name != "build" ? entries : std::vector{folder};
  }

  void find_output_validator() {
    const std::vector<fs::path> programs = validator_programs();
    const bool wanted = custom_ || checker_.drives_submission();
    if (wanted && programs.empty()) {
      throw InputError(
          problem_.file, "asks for an output validator, but the package has none",
          package_.legacy ? "Put it in output_validators/." : "Put it in output_validator/.");
    }
    if (programs.empty() || (package_.legacy && !wanted)) {
      if (!programs.empty()) {
        package_.warn(programs.front(), "is not used", "Add 'validation: custom' to problem.yaml.");
      }
      problem_.defaults.check.comparison =
          default_validation(package_.validator_flags, problem_.file);
      return;
    }
    if (programs.size() > 1) {
      throw unsupported(programs.front().parent_path(), "several output validators");
    }
    checker_.program = package_.stage(programs.front());
    checker_.arguments = package_.validator_flags;
    checker_.sees_submission = !package_.legacy;
    problem_.defaults.check.checker = checker_;
  }

  IcpcPackage& package_;
  Problem& problem_;
  Diagnostics& faults_;
  Setting root_;
  Checker checker_{.seconds = 60};
  bool custom_ = false;
};

}  // namespace

Comparison default_validation(const std::vector<std::string>& arguments, const fs::path& file) {
  const std::vector<std::string> known = {"case_sensitive", "space_change_sensitive",
                                          "float_tolerance", "float_absolute_tolerance",
                                          "float_relative_tolerance"};
  Comparison rules{.mode = CompareMode::tokens,
                   .ignore_case = !has(arguments, "case_sensitive"),
                   .exact_space = has(arguments, "space_change_sensitive")};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& flag = arguments[i];
    if (!has(known, flag)) {
      throw InputError(file, fmt::format("the default output validator has no flag '{}'", flag),
                       suggest(flag, known));
    }
    if (!flag.starts_with("float")) continue;
    const double tolerance = ++i < arguments.size() ? parse_number(arguments[i]).value_or(-1) : -1;
    if (tolerance < 0) {
      throw InputError(file, fmt::format("'{}' lacks its tolerance", flag),
                       "Follow it with a number such as 1e-6.");
    }
    if (flag != "float_relative_tolerance") rules.absolute_tolerance = tolerance;
    if (flag != "float_absolute_tolerance") rules.relative_tolerance = tolerance;
  }
  return rules;
}

void read_icpc_settings(IcpcPackage& package) {
  const fs::path file = package.folder() / "problem.yaml";
  if (is_there(file)) package.problem.file = file;
  IcpcSettingsReader(package, is_there(file) ? Setting::load(file) : Setting::parse("", file))
      .read();
}

}  // namespace gauntlet::formats
