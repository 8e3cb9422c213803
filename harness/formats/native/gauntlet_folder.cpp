// A problem as one folder with a gauntlet.yaml.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/native/problem_file.hpp"
#include "formats/writers.hpp"
#include "source/sources.hpp"
#include "support/yaml/setting.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::formats {
namespace {

// The paths, as they are written, that lead out of the problem's folder.
void find_outside_paths(const Setting& setting, const Problem& problem,
                        const std::vector<fs::path>& outside,
                        std::map<std::string, fs::path>& found) {
  if (setting.is_scalar()) {
    fs::path path = (problem.folder / replace_all(setting.text(), "\\", "/")).lexically_normal();
    if (!path.has_filename()) path = path.parent_path();
    if (has(outside, path)) found[setting.text()] = path;
    return;
  }
  for (const Setting& child : setting.is_list() ? setting.items() : setting.entries()) {
    find_outside_paths(child, problem, outside, found);
  }
}

// A program or data file, and the files that it includes.
void add_files_of(const fs::path& path, std::set<fs::path>& files) {
  const source::Sources sources = source::read_trusted_sources(path);
  fs::path base = path;
  for (auto parts = std::ranges::distance(fs::path(sources.main)); parts > 0; --parts) {
    base = base.parent_path();
  }
  for (const auto& [name, bytes] : sources.files) files.insert(base / name);
}

// Where two paths start at one place, the longer is meant.
std::string replace_paths(std::string_view text,
                          const std::map<std::string, std::string>& changes) {
  std::string replaced;
  while (!text.empty()) {
    const auto change = std::find_if(changes.rbegin(), changes.rend(), [&](const auto& pair) {
      return text.starts_with(pair.first);
    });
    const bool found = change != changes.rend();
    replaced += found ? change->second : text.substr(0, 1);
    text.remove_prefix(found ? change->first.size() : 1);
  }
  return replaced;
}

void copy_file_to(const fs::path& file, const fs::path& target) {
  if (fs::exists(target)) {
    throw InputError(file, "would replace a file of the problem's own", "Rename one of the two.");
  }
  Content::of_file(file).write_to(target);
  fs::permissions(target, fs::status(file).permissions() & fs::perms::owner_exec,
                  fs::perm_options::add);
}

class ProblemFileWriter {
 public:
  explicit ProblemFileWriter(const ExportJob& job) : job_(job), problem_(job.problem()) {}

  void write() {
    yaml_.text("format", kProblemFormat);
    yaml_.text("title", problem_.title);
    yaml_.text_if_any("credit", problem_.credit);
    if (!problem_.statements.empty()) yaml_.map("statements", [&] { write_statements(); });
    yaml_.map("limits", [&] { write_limits(); });
    if (problem_.checker) {
      yaml_.map("checker", [&] { write_checker(*problem_.checker); });
    } else {
      yaml_.map("compare", [&] {
        write_comparison(
            options_of(job_.suite.cases.back().back()).comparison.value_or(problem_.comparison));
      });
    }
    std::size_t index = 0;
    yaml_.list("groups", problem_.groups,
               [&](const Group& group) { write_group(group, job_.suite.cases[index++]); });
    yaml_.list("solutions", problem_.solutions,
               [&](const SampleSolution& solution) { write_solution(solution); });
    job_.write(kProblemFile, yaml_.take());

    if (problem_.total) {
      job_.lose("The total is the sum of the groups, however they were combined before.");
    }
    if (!problem_.limits.time_factors) job_.lose("Slower languages get more time than the limit.");
    if (problem_.package) {
      job_.lose("Input validators and the validators' own test data are left out.");
    }
    if (!problem_.included.empty() || !problem_.file_stem.empty() || !problem_.languages.empty()) {
      job_.lose(
          "Included files, the names of input and output files, and the list of languages are left "
          "out.");
    }
  }

 private:
  std::string copied(const fs::path& program, const char* folder) const {
    return copy_program(program, job_.folder / folder).lexically_relative(job_.folder);
  }

  void write_statements() {
    for (const auto& [language, file] : problem_.statements) {
      const std::string name = "statement." + portable_name(language) + file.extension().string();
      Content::of_file(file).write_to(job_.folder / name);
      yaml_.text(portable_name(language), name);
    }
  }

  void write_limits() {
    yaml_.number("time", problem_.limits.time_seconds);
    yaml_.number("memory", problem_.limits.memory_mib);
    yaml_.number("output", problem_.limits.output_mib);
  }

  void write_checker(const Checker& checker) {
    yaml_.text("program", copied(checker.program, "checker"));
    yaml_.text("convention", name_of(checker.convention));
    if (!checker.arguments.empty()) yaml_.texts("arguments", checker.arguments);
    if (checker.interactive) yaml_.flag("interactive", true);
    if (checker.passes > 1) yaml_.integer("passes", checker.passes);
  }

  void write_comparison(const Comparison& rules) {
    yaml_.text("mode", name_of(rules.mode));
    if (rules.ignore_case) yaml_.flag("ignore_case", true);
    if (rules.exact_space) yaml_.flag("exact_space", true);
    if (rules.absolute_tolerance) yaml_.number("absolute_tolerance", rules.absolute_tolerance);
    if (rules.relative_tolerance) yaml_.number("relative_tolerance", rules.relative_tolerance);
  }

  void write_group(const Group& group, const std::vector<TestCase>& tests) {
    yaml_.text("name", group.name);
    yaml_.number("points", group.points);
    yaml_.text("scoring", name_of(plain_scoring(problem_, group)));
    yaml_.text("reveal", name_of(group.reveal));
    if (!group.require_pass.empty()) yaml_.texts("require_pass", group.require_pass);
    if (group.on_failure != OnFailure::go_on &&
        plain_scoring(problem_, group) != Scoring::pass_fail) {
      job_.lose("A failed case no longer costs the marks of other cases in its group.");
    }
    std::size_t index = 0;
    yaml_.list(
        "cases", tests,
        [&](const TestCase& test) { write_case(group, test, group.cases[index++].weight); },
        YamlWriter::Style::one_line);
  }

  void write_case(const Group& group, const TestCase& test, double weight) {
    const std::string stem = "cases/" + group.name + "/" + test.name;
    test.input.write_to(job_.folder / (stem + ".in"));
    test.answer.write_to(job_.folder / (stem + ".ans"));
    yaml_.text("name", test.name);
    yaml_.text("input", stem + ".in");
    yaml_.text("answer", stem + ".ans");
    if (weight != 1 && group.points > 0) yaml_.number("weight", weight);
    const CaseOptions& options = options_of(test);
    if (!options.arguments.empty() || !options.files.empty() ||
        !options.checker_arguments.empty() || options.time_seconds || options.memory_mib) {
      job_.lose("The arguments, files and limits of single cases are left out.");
    }
    if (options.comparison) job_.lose("Every case is compared as the last one was.");
    if (problem_.checker && options.full_score > 0) {
      job_.lose(
          "A checker that writes score.txt must write score_multiplier.txt instead, "
          "and partial marks then fail a sample.");
    }
  }

  void write_solution(const SampleSolution& solution) {
    std::vector<std::string> verdicts(solution.verdicts.size());
    std::ranges::transform(solution.verdicts, verdicts.begin(), name_of<Verdict>);
    yaml_.text("program", copied(solution.program, "solutions"));
    yaml_.texts("verdict", verdicts);
  }

  const ExportJob& job_;
  const Problem& problem_;
  YamlWriter yaml_;
};

}  // namespace

void write_gauntlet(const ExportJob& job) { ProblemFileWriter(job).write(); }

// The text is edited rather than written anew, which keeps its comments. Files from outside keep
// their places relative to one another, which keeps their #include lines working.
void copy_gauntlet(const Problem& problem, const fs::path& folder) {
  std::vector<fs::path> outside = private_paths(problem);
  for (const auto& [language, file] : problem.statements) outside.push_back(file);
  std::erase_if(outside, [&](const fs::path& path) { return is_within(path, problem.folder); });
  const std::string text = read_file(problem.file);
  std::map<std::string, fs::path> written;
  find_outside_paths(Setting::parse(text, problem.file), problem, outside, written);

  std::set<fs::path> files;
  for (const auto& [name, path] : written) add_files_of(path, files);
  fs::path root = problem.folder;
  for (const fs::path& file : files) {
    while (!is_within(file, root)) root = root.parent_path();
  }
  for (const fs::path& name : files_below(problem.folder)) {
    if (!name.native().starts_with('.')) copy_file_to(problem.folder / name, folder / name);
  }
  for (const fs::path& file : files) copy_file_to(file, folder / file.lexically_relative(root));

  std::map<std::string, std::string> changes;
  for (const auto& [name, path] : written) changes[name] = path.lexically_relative(root);
  const std::string edited = replace_paths(text, changes);
  write_file(folder / kProblemFile, edited);
  parse_problem_file(edited, folder / kProblemFile);
}

}  // namespace gauntlet::formats
