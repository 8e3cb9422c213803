// The files below data/, and the arguments that each case inherits.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "formats/icpc/parts.hpp"

namespace gauntlet::formats {
namespace {

constexpr int kDeepestData = 32;

const std::vector<std::string>& case_keys() {
  static const std::vector<std::string> keys = {"args",
                                                "input_validator_args",
                                                "output_validator_args",
                                                "input_visualizer_args",
                                                "output_visualizer_args",
                                                "full_feedback",
                                                "hint",
                                                "description"};
  return keys;
}

ValidatorArguments read_validator_arguments(const Setting& value) {
  if (!value.is_map()) return {{"", read_arguments(value)}};
  if (value.find("name") != nullptr && value.find("flags") != nullptr) {
    return {{value.at("name").text(), read_arguments(value.at("flags"))}};
  }
  ValidatorArguments arguments;
  for (const Setting& entry : value.entries()) arguments[entry.key()] = read_arguments(entry);
  return arguments;
}

// Whether the format allows this name. It tells judges to skip files with other names.
bool is_valid_name(const std::string& name) {
  return !name.starts_with('-') && std::ranges::all_of(name, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '-';
  });
}

class IcpcDataReader {
 public:
  explicit IcpcDataReader(IcpcPackage& package) : package_(package), faults_(package.faults) {}

  DataFolder read() {
    DataFolder data{.path = package_.folder() / "data"};
    PackageCase rules{package_.problem.defaults};
    rules.test.check.scores.mode = CheckerScores::Mode::lenient;
    read_folder_settings(data, rules);
    for (const fs::path& entry : entries_of(data.path)) {
      if (fs::is_directory(entry)) {
        read_top_folder(data, entry.filename(), rules);
      } else if (entry.extension() == ".in") {
        faults_.add(InputError(entry, "is a case outside any group", "Move it to data/secret."));
      }
    }
    if (data.folders.empty() || data.folders.back().name != "secret") {
      throw InputError(
          data.path / "secret", "has no cases",
          is_there(package_.folder() / "generators/generators.yaml")
              ? "Make those of generators/generators.yaml first, with BAPCtools' 'bt generate'."
              : "Add some, such as 1.in with 1.ans. Names with spaces or beyond ASCII do not "
                "count.");
    }
    return data;
  }

 private:
  void read_top_folder(DataFolder& data, const std::string& name, const PackageCase& rules) {
    const bool judged = name == "sample" || name == "secret";
    const bool inputs = name == "invalid_input" || name == "invalid_inputs";
    const bool outputs =
        name == "invalid_output" || name == "invalid_outputs" || name == "valid_output";
    if (!judged && !inputs && !outputs) {
      return package_.warn(data.path / name, "is not part of the format, and is left out",
                           "Cases belong in data/sample and data/secret.");
    }
    needs_answers_ =
        !inputs && !(package_.problem.checker() && package_.problem.checker()->interactive);
    DataFolder folder = read_folder(name, rules, 0);
    if (!judged) return add_trials(folder, outputs);
    if (!folder.cases.empty() || !folder.folders.empty()) data.folders.push_back(std::move(folder));
  }

  void add_trials(const DataFolder& folder, bool of_outputs) {
    for (const PackageCase& found : folder.cases) {
      const fs::path& input = found.test.run.input.file;
      PackageChecks::Trial trial{.data = found, .valid = found.test.name.starts_with("valid")};
      if (of_outputs) trial.output = fs::path(input).replace_extension(".out");
      if (of_outputs && !is_there(trial.output)) {
        faults_.add(InputError(input, "has no output to try", "Add a .out file of the same name."));
      }
      package_.checks.trials.push_back(std::move(trial));
    }
    for (const DataFolder& inner : folder.folders) add_trials(inner, of_outputs);
  }

  DataFolder read_folder(const std::string& name, PackageCase rules, int depth) {
    DataFolder folder{.name = name, .path = package_.folder() / "data" / name};
    if (depth > kDeepestData) {
      throw InputError(folder.path, "is reached through circular links", "Remove one.");
    }
    faults_.attempt([&] { read_folder_settings(folder, rules); });
    const std::vector<fs::path> entries = entries_of(folder.path);
    std::set<std::string> names;
    for (const fs::path& entry : entries) names.insert(entry.filename());

    for (const fs::path& entry : entries) {
      const std::string stem = entry.stem();
      const std::string ending = entry.extension();
      if (!is_valid_name(entry.filename())) {
        package_.warn(
            entry, "has a name that the format does not allow, and is left out",
            "Use only a to z, digits, dots, dashes and underscores, and no dash at the start.");
      } else if (ending == ".in") {
        faults_.attempt([&] { folder.cases.push_back(read_case(folder, stem, names, rules)); });
      } else if (ending == ".ans" || ending == ".files" || lowercase(ending) == ".in") {
        if (names.contains(stem + ".in")) continue;
        faults_.add(InputError(entry, "belongs to no input",
                               fmt::format("Add {}.in, or remove it.", stem)));
      } else if (fs::is_directory(entry)) {
        DataFolder inner = read_folder(name + "/" + entry.filename().string(), rules, depth + 1);
        if (!inner.cases.empty() || !inner.folders.empty()) {
          folder.folders.push_back(std::move(inner));
        } else if (inner.settings) {
          faults_.add(InputError(entry, "is a group without cases", "Add some, or remove it."));
        }
      }
    }
    return folder;
  }

  // Refuses YAML files that belong to no group or case. Skipping them would silently change scores
  // or comparisons.
  void refuse_unread_settings(const fs::path& folder) {
    for (const fs::path& entry : entries_of(folder)) {
      if (yaml_name_meant(entry).empty() || fs::is_directory(entry) ||
          !is_valid_name(entry.filename())) {
        continue;
      }
      const bool has_owner = entry.stem() == "test_group" || entry.stem() == "testdata" ||
                             is_there(fs::path(entry).replace_extension(".in"));
      if (has_owner && entry.extension() == ".yaml") continue;
      faults_.add(InputError(entry, "is not read under this name",
                             fmt::format("Name it {}, or NAME.yaml for the case NAME.in.",
                                         package_.legacy ? "testdata.yaml" : "test_group.yaml")));
    }
  }

  // A repeated key that changes no grade is only a warning.
  Setting parse_data_settings(const std::string& text, const fs::path& file) {
    return Setting::parse(text, file, {}, [&](const std::string& key, const Diagnostic& fault) {
      const bool is_idle = key.starts_with("input_") || contains(key, "visualizer") ||
                           key == "hint" || key == "description";
      if (is_idle) package_.problem.warnings.push_back(fault);
      return is_idle;
    });
  }

  void read_folder_settings(DataFolder& folder, PackageCase& rules) {
    refuse_unread_settings(folder.path);
    fs::path file = folder.path / "test_group.yaml";
    fs::path other = folder.path / "testdata.yaml";
    if (package_.legacy) std::swap(file, other);
    if (!is_there(file)) {
      file = other;
    } else if (is_there(other)) {
      package_.warn(other, "is left out, since " + file.filename().string() + " is beside it",
                    "Keep one of the two.");
    }
    if (!is_there(file)) return;
    const Setting& map = folder.settings.emplace(
        parse_data_settings(package_.with_constants(read_user_file(file, kMebibyte)), file));
    const std::vector<std::string> older = {
        "on_reject",    "grading", "grader_flags",          "accept_score",
        "reject_score", "range",   "input_validator_flags", "output_validator_flags",
        "scoring"};
    std::vector<std::string> keys = {"max_score", "score_aggregation", "require_pass",
                                     "static_validation_score", "static_validator_args"};
    keys.insert(keys.end(), case_keys().begin(), case_keys().end());
    keys.insert(keys.end(), older.begin(), older.end());
    faults_.attempt([&] { map.allow_only(keys); });
    for (const Setting& entry : map.entries()) {
      if (!package_.legacy && has(older, entry.key()) && !std::exchange(warned_obsolete_, true)) {
        package_.warn_obsolete(entry);
      }
    }
    faults_.with(map, "static_validation_score",
                 [](const Setting& value) { refuse_feature(value, "static validators"); });
    read_rules(map, file, rules);
  }

  void read_rules(const Setting& map, const fs::path& file, PackageCase& rules) {
    faults_.with(map, "args",
                 [&](const Setting& value) { rules.test.run.arguments = read_arguments(value); });
    for (const char* key : {"input_validator_flags", "input_validator_args"}) {
      faults_.with(map, key, [&](const Setting& value) {
        rules.validator_arguments = read_validator_arguments(value);
      });
    }
    for (const char* key : {"output_validator_flags", "output_validator_args"}) {
      faults_.with(map, key, [&](const Setting& value) {
        const std::vector<std::string> own =
            read_arguments(value.is_map() ? value.at("flags") : value);
        if (package_.problem.checker()) {
          rules.test.check.checker_arguments = own;
          return;
        }
        std::vector<std::string> flags = package_.validator_flags;
        flags.insert(flags.end(), own.begin(), own.end());
        rules.test.check.comparison = default_validation(flags, file);
        rules.test.origin.own_comparison = true;
      });
    }
  }

  PackageCase read_case(const DataFolder& folder, const std::string& stem,
                        const std::set<std::string>& names, const PackageCase& inherited) {
    const auto file = [&](const char* ending) { return folder.path / (stem + ending); };
    PackageCase found = inherited;
    found.test.name = folder.name + "/" + stem;
    found.test.run.input = Content::of_file(file(".in"));
    if (names.contains(stem + ".ans")) {
      found.test.want.output = Content::of_file(file(".ans"));
    } else if (needs_answers_) {
      throw InputError(file(".in"), "is an input without an answer",
                       fmt::format("Add {}.ans, or remove the input.", stem));
    }
    if (names.contains(stem + ".yaml") && stem != "test_group" && stem != "testdata") {
      const Setting map =
          parse_data_settings(read_user_file(file(".yaml"), kMebibyte), file(".yaml"));
      map.allow_only(case_keys());
      read_rules(map, file(".yaml"), found);
    }
    if (names.contains(stem + ".files")) {
      if (!fs::is_directory(file(".files"))) {
        throw InputError(file(".files"), "is not a folder", "Make it one.");
      }
      for (const auto& entry : fs::recursive_directory_iterator(file(".files"))) {
        if (entry.is_regular_file()) {
          found.test.run.files[entry.path().lexically_relative(file(".files"))] =
              Content::of_file(entry);
        }
      }
    }
    return found;
  }

  IcpcPackage& package_;
  Diagnostics& faults_;
  bool needs_answers_ = true;
  bool warned_obsolete_ = false;
};

}  // namespace

DataFolder read_icpc_data(IcpcPackage& package) { return IcpcDataReader(package).read(); }

}  // namespace gauntlet::formats
