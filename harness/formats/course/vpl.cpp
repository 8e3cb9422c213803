// A folder with the execution files of a Moodle VPL activity.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "embedded/course/vpl_common.sh.hpp"
#include "formats/course/commands.hpp"
#include "formats/course/vpl_cases.hpp"
#include "formats/format.hpp"
#include "formats/plain/file_kinds.hpp"
#include "formats/reading.hpp"
#include "source/file_kinds.hpp"
#include "support/patterns/pattern.hpp"
#include "support/patterns/vpl_pattern.hpp"
#include "support/printable.hpp"

namespace gauntlet::formats {
namespace {

constexpr const char* kVplEnvironment = "vpl_environment.sh";

class VplReader {
 public:
  explicit VplReader(const Location& at) : at_(at), problem_(problem_in(at.path, at.settings)) {}

  Problem read() && {
    if (!script("vpl_evaluate.sh").empty()) {
      throw unsupported(at_.path / "vpl_evaluate.sh", "a script that replaces VPL's evaluation");
    }
    cases_ = parse_vpl_cases(read_settings_text(problem_.file, 64 * kMebibyte), problem_.file,
                             problem_.warnings);
    choose_variation();
    if (cases_.empty()) {
      throw InputError(problem_.file, "has no cases", "Start each with 'case = NAME'.");
    }
    set_rules();
    Group group{.name = "all",
                .points = highest_grade(),
                .scoring = Scoring::deduct,
                .reveal = Reveal::cases};
    if (has_own_commands()) {
      add_build_group();
      group.require_pass = {"build"};
    } else {
      make_unbuffered(problem_, at_.scratch, " 2>&1");
      give_data_files();
    }
    Diagnostics faults;
    double all_reductions = 0;
    for (const VplCase& given : cases_) {
      faults.attempt([&] { group.cases.push_back(case_of(given, group.points)); });
    }
    faults.throw_if_any();
    for (const Case& test : group.cases) all_reductions += test.weight;
    if (std::abs(all_reductions - group.points) < 1e-9) group.scoring = Scoring::sum;
    if (all_reductions == 0) {
      throw InputError(problem_.file, "no case reduces the grade", "Give one a 'grade reduction'.");
    }
    problem_.groups.push_back(std::move(group));
    return std::move(problem_);
  }

 private:
  // VPL takes an empty script for none.
  std::string script(const char* name) const {
    if (!is_there(at_.path / name)) return "";
    return std::string(trim(read_settings_text(at_.path / name, kMebibyte)));
  }

  // Moodle keeps these settings in the activity, and writes them to this script for each run.
  std::optional<std::string> variable(const std::string& name) const {
    const std::string text = script(kVplEnvironment);
    const auto line = find_pattern(R"(^\s*(export\s+)?)" + name + "=.*", text, false);
    if (!line) return std::nullopt;
    return join(split_words(line->substr(line->find('=') + 1)), " ");
  }

  std::optional<double> number(const std::string& name) const {
    const auto text = variable(name);
    if (!text) return std::nullopt;
    const auto value = parse_number(*text);
    if (value && *value >= 0 && *value <= kSeconds.most) return value;
    throw InputError(at_.path / kVplEnvironment, name + " is not a number from 0 to 86400",
                     "Correct it.");
  }

  void choose_variation() {
    const auto chosen = variable("VPL_VARIATION");
    std::erase_if(cases_, [&](const VplCase& test) {
      if (test.variation.empty()) return false;
      if (chosen) return lowercase(test.variation) != lowercase(*chosen);
      throw InputError(Diagnostic{
          problem_.file, test.line, 0, "not supported: a variation for each student",
          fmt::format(
              "Grade one variation at a time: write 'VPL_VARIATION=NAME' in {} beside this file.",
              kVplEnvironment)});
    });
  }

  double highest_grade() {
    if (number("VPL_GRADEMIN").value_or(0) != 0) {
      throw unsupported(at_.path / kVplEnvironment, "a lowest grade other than 0");
    }
    if (const auto given = number("VPL_GRADEMAX"); given > 0) return *given;
    double sum = 0;
    double largest = 0;
    for (const VplCase& test : cases_) {
      const double points = test.reduces_percent ? 0 : test.reduction.value_or(0);
      sum += points;
      largest = std::max(largest, points);
    }
    if (sum == 0) return 100;
    // The evaluator's own default is 10, and Moodle's is 100.
    const double guess = largest > 10 || std::abs(sum - 100) < 1 ? 100 : 10;
    problem_.warnings.push_back(
        {.file = problem_.file,
         .cause = fmt::format("has reductions in points, and the highest grade is taken to be {}",
                              guess),
         .remedy = fmt::format(
             "Write the activity's own, as in 'VPL_GRADEMAX={}', in {} beside this file.", guess,
             kVplEnvironment)});
    return guess;
  }

  void set_rules() {
    Case& rules = problem_.defaults;
    rules.check.comparison.mode = CompareMode::vpl;
    rules.want.exit.kind = ExitRule::Kind::any;
    // The look of each answer picks its rule, so there is none for new inputs.
    rules.want.output_rule.emplace();
    // The cases share the activity's time, and VPL gives up where that leaves less than 2 s.
    const double seconds = number("VPL_MAXTIME").value_or(20) / static_cast<double>(cases_.size());
    rules.limits.time_seconds = std::max(2.0, std::floor(seconds));
  }

  bool has_own_commands() const {
    return !script("vpl_run.sh").empty() || !script("pre_vpl_run.sh").empty() ||
           std::ranges::any_of(cases_, [](const VplCase& test) { return !test.program.empty(); });
  }

  // The folder may hold solutions too, so a source is the teacher's only if it looks like a test.
  std::vector<fs::path> execution_files(bool with_tests) {
    const FileKinds kinds(problem_.name);
    std::vector<fs::path> files;
    std::vector<std::string> sources;
    for (const fs::path& file : own_files_below(at_.path)) {
      const FileKind kind = kinds.of(at_.path / file);
      const std::string name = file.filename();
      const bool is_script = name.ends_with(".sh") && contains(name, "vpl_");
      if (name.ends_with(".cases") || (is_script && !with_tests)) continue;
      const bool is_code = kind == FileKind::source || (kind == FileKind::script && !is_script);
      if (is_code ? with_tests && is_named_as_test(file)
                  : kind != FileKind::harmless ||
                        (with_tests && (source::is_makefile(name) || name.ends_with(".jar")))) {
        files.push_back(file);
      } else if (is_code) {
        sources.push_back(file);
      }
    }
    problem_.guessed_files = GuessedFiles{.needed = {sources.begin(), sources.end()}};
    if (sources.empty()) return files;
    problem_.warnings.push_back(
        {.file = at_.path,
         .cause = "has sources that are taken for solutions, and left out: " +
                  excerpt(join(sources, ", "), 200),
         .remedy = "If they are, move them away. If programs are built with them, run 'gauntlet "
                   "export --format gauntlet', and name them under 'provide'."});
    return files;
  }

  void give_data_files() {
    for (const fs::path& file : execution_files(false)) {
      problem_.defaults.run.files[file] = Content::of_file(at_.path / file);
    }
  }

  void add_build_group() {
    make_project(problem_, Project::shared);
    std::vector<fs::path> files = execution_files(true);
    const fs::path folder = staged_copy(at_.path, files, new_folder_in(at_.scratch) / "execution");
    std::string listed = "common_script.sh\nvpl_provided.txt\n";
    for (const fs::path& file : files) {
      listed += file.native() + '\n';
      if (file.extension() == ".sh") {
        write_file(folder / file, replace_all(script(file.c_str()), "\r\n", "\n") + "\n");
      }
    }
    write_file(folder / "vpl_provided.txt", listed);
    write_file(folder / "common_script.sh", embedded::course_vpl_common_sh);
    problem_.provide[kAnyLanguage] = {folder};
    const char* const line =
        script("vpl_run.sh").empty()
            ? "bash common_script.sh"
            : "rm -f vpl_execution; bash vpl_run.sh; mv vpl_execution vpl_test";
    Group& build = problem_.groups.emplace_back(Group{.name = "build", .reveal = Reveal::cases});
    build.cases.push_back(command_case(problem_, "build", line, 4 * Limits{}.compile_seconds));
    build.cases.back().want.exit = {};
  }

  [[noreturn]] void refuse(const VplCase& test, const std::string& feature) const {
    Diagnostic fault = unsupported(problem_.file, feature).diagnostics().front();
    fault.line = test.line;
    throw InputError(fault);
  }

  void set_command(const VplCase& given, Case& test) const {
    if (!problem_.is_project()) {
      test.run.arguments = given.arguments;
      return;
    }
    std::vector<std::string> words = given.arguments;
    words.insert(words.begin(), given.program.empty() ? "vpl_test" : given.program);
    if (!contains(words.front(), "/")) words.front().insert(0, "./");
    if (script("vpl_run.sh").empty() && contains(join(words, " "), "vpl_test")) {
      refuse(given, "VPL's own build beside 'program to run' or pre_vpl_run.sh");
    }
    test.run.shell_line = "PYTHONUNBUFFERED=1 stdbuf -o0 " + shell_words(words) + " 2>&1";
  }

  Case case_of(const VplCase& given, double highest) {
    const std::string name = given.name.empty() ? std::to_string(given.line) : given.name;
    Case test = case_like(problem_.defaults, names_.make(name), Content::of_text(given.input), {});
    test.origin.line = given.line;
    test.hint = given.message;
    test.weight = given.reduction.value_or(highest / static_cast<double>(cases_.size()));
    if (given.reduces_percent) test.weight *= highest / 100;
    set_command(given, test);
    TextRule& rule = test.want.output_rule.emplace();
    for (const std::string& output : given.outputs) {
      rule.one_of.emplace_back(trim(output));
      if (why_pattern_is_invalid(pattern_of_vpl_output(output).value_or(""))) {
        refuse(given, "the pattern " + excerpt(trim(output), 100));
      }
    }
    if (!given.outputs.empty()) {
      test.want.passing_exit = given.exit_code;
    } else if (given.exit_code) {
      test.want.exit = {.code = *given.exit_code};
    } else {
      throw InputError(Diagnostic{problem_.file, given.line, 0, "no program can pass this case",
                                  "Give it an 'output' or an 'expected exit code'."});
    }
    return test;
  }

  const Location& at_;
  Problem problem_;
  std::vector<VplCase> cases_;
  UniqueNames names_;
};

Problem load_vpl(const Location& at) { return VplReader(at).read(); }

}  // namespace

Format vpl_format() {
  return {
      .name = "vpl", .read = load_vpl, .known_by = {"vpl_evaluate.cases"}, .tool = "Moodle VPL"};
}

}  // namespace gauntlet::formats
