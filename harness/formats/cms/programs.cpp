// The programs of a CMS task, which are known by their names.
#include <fmt/core.h>

#include <algorithm>

#include "formats/cms/task.hpp"
#include "model/scoring.hpp"
#include "source/language.hpp"
#include "support/patterns/pattern.hpp"

namespace gauntlet::formats {
namespace {

constexpr std::size_t kLargestCmsSource = 4 * kMebibyte;

// A language without a grader cannot be used, if others have one.
void read_cms_graders(CmsTask& task, const char* stem) {
  Problem& problem = task.problem;
  const std::vector<source::Language> languages = source::load_languages();
  std::vector<fs::path> files = entries_of(problem.folder / "sol");
  std::erase_if(files, [&](const fs::path& file) { return !is_inner_file(file, problem.folder); });
  for (const fs::path& file : files) {
    const source::Language* const language = source::language_of_file(languages, file);
    if (file.stem() != stem || language == nullptr) continue;
    problem.languages.push_back(language->name);
    std::vector<fs::path>& provided = problem.provide[language->name] = {file};
    for (const fs::path& other : files) {
      const bool is_pascal_header =
          language->family == source::Family::pascal && other.native().ends_with("lib.pas");
      if (is_pascal_header ||
          (source::is_c_or_cpp(language->family) && source::is_c_header(other))) {
        provided.push_back(other);
      }
    }
    // The grader calls the submission by the task's name.
    if (language->family == source::Family::java || language->family == source::Family::pascal) {
      problem.submit[language->name] = {problem.name + file.extension().native()};
    }
  }
  for (const std::string& name :
       problem.submit.empty() ? std::vector<std::string>{} : problem.languages) {
    problem.submit.try_emplace(
        name,
        std::vector{problem.name + source::language_named(languages, name)->extensions.front()});
  }
}

void read_cms_manager(CmsTask& task, const fs::path& manager) {
  Problem& problem = task.problem;
  if (const Setting* const count = task.settings.find("num_processes");
      count != nullptr && count->integer() != 1) {
    refuse_feature(*count, "communication with several processes");
  }
  read_cms_graders(task, "stub");
  Checker checker{.program = task.with_modules(manager),
                  .convention = CheckerConvention::cms,
                  .interactive = true};
  // Named pipes work in both directions, and older tasks write to the first.
  const bool is_swapped = find_pattern(R"(argv\[1\],\s*"w|ofstream\s+\w+\s*[({]argv\[1\])",
                                       read_user_file(manager, 16 * kLargestCmsSource), false)
                              .has_value();
  if (is_swapped) checker.call = {"/dev/fd/4", "/dev/fd/3"};
  problem.defaults.check.checker = checker;
  problem.defaults.run.file_io = {};
  const Setting* const io = task.settings.find("user_io");
  const bool uses_streams = io != nullptr ? io->choice({"std_io", "fifo_io"}) == 0
                                          : problem.provide.empty() || task.is_task_makers;
  if (uses_streams) return;
  problem.defaults.run.shell_line =
      fmt::format("exec {{program}} {} 3<&0 4>&1 </dev/null >/dev/null",
                  is_swapped ? "/dev/fd/4 /dev/fd/3" : "/dev/fd/3 /dev/fd/4");
}

// The glob of a subtask's name may have one *.
bool names_subtask(const std::string& glob, const std::string& name) {
  return find_pattern("\\A" + replace_all(literal_pattern(glob), "\\*", ".*") + "\\z", name, false)
      .has_value();
}

// Comments such as "@check-accepted: small*" say how a solution does on each subtask.
SampleSolution checked_solution(const Problem& problem, const fs::path& file) {
  std::map<std::string, std::string> outcomes;
  for (const std::string& line : split_lines(read_user_file(file, kLargestCmsSource))) {
    const auto check = find_pattern("@check-[a-z-]+:.*", line, false);
    if (!check) continue;
    const std::vector<std::string> words = split_words(replace_all(*check, ":", ": "));
    for (const Group& group : problem.groups) {
      const auto names_it = [&](const std::string& glob) {
        return names_subtask(glob, group.name);
      };
      if (std::any_of(words.begin() + 1, words.end(), names_it)) {
        outcomes[group.name] = words.front();
      }
    }
  }
  SampleSolution solution{.program = file};
  if (outcomes.size() < problem.groups.size()) return solution;
  double score = 0;
  bool is_exact = true;
  bool is_accepted = true;
  for (const Group& group : problem.groups) {
    const std::string& outcome = outcomes.at(group.name);
    const bool passes = outcome == "@check-accepted:";
    is_accepted &= passes;
    is_exact &= passes || (outcome != "@check-partial-score:" && group.scoring != Scoring::sum);
    score += passes ? group.points : 0;
  }
  using enum Verdict;
  if (is_exact) {
    solution.verdicts = is_accepted ? std::vector{AC} : std::vector{WA, TLE, MLE, RTE, OLE};
  }
  if (is_exact) solution.score = score;
  return solution;
}

}  // namespace

void read_cms_programs(CmsTask& task) {
  Problem& problem = task.problem;
  if (const fs::path controller = task.find_program({"check/controller", "cor/controller"});
      !controller.empty()) {
    throw unsupported(controller, "task-maker's controllers");
  }
  if (const fs::path manager = task.find_program({"check/manager", "cor/manager"});
      !manager.empty()) {
    read_cms_manager(task, manager);
  } else if (const fs::path checker = task.find_program(
                 {"check/checker", "check/correttore", "cor/correttore", "cor/checker"});
             !checker.empty()) {
    problem.defaults.check.checker =
        Checker{.program = task.with_modules(checker), .convention = CheckerConvention::cms};
  }
  if (problem.checker()) problem.defaults.check.comparison = {};
  if (problem.is_project()) return;
  if (!problem.defaults.check.drives_submission()) read_cms_graders(task, "grader");
  problem.reference = task.find_program({"sol/solution", "sol/soluzione"});
}

void read_cms_solutions(CmsTask& task) {
  Problem& problem = task.problem;
  if (problem.is_project()) return;
  for (const fs::path& file : entries_of(problem.folder / "sol")) {
    if (!is_in_common_language(file) || !is_inner_file(file, problem.folder)) continue;
    SampleSolution solution = checked_solution(problem, file);
    if (file == problem.reference && solution.verdicts.empty()) {
      solution = {.program = file, .verdicts = {Verdict::AC}, .score = max_score(problem)};
    }
    if (!solution.verdicts.empty()) problem.solutions.push_back(std::move(solution));
  }
}

}  // namespace gauntlet::formats
