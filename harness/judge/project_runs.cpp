#include "judge/project_runs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "compile/project.hpp"
#include "compile/trusted_run.hpp"
#include "judge/attempt.hpp"
#include "judge/stored_results.hpp"
#include "judge/transcript.hpp"
#include "model/scoring.hpp"
#include "source/shell_lines.hpp"
#include "support/hash.hpp"
#include "support/patterns/pattern.hpp"
#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

using GroupResults = std::vector<std::vector<CaseResult>>;

constexpr const char* kUnsureFailure = "the test failed, perhaps through no fault of the student: ";

// What shells, make, compilers and runtimes say when the machine lacks something. A missing file of
// the project is named with a slash, and is the student's fault.
constexpr const char* kSignOfLack =
    R"(^\S+: line \d+: [^/\s]+: command not found$|^\S+: \d+: [^/\s]+: not found$|)"
    R"(^make(\[\d+\])?: [^/\s]+: (No such file or directory|Command not found)$|)"
    R"(^/usr/bin/env: .*No such file or directory$|No module named \S+|cannot find -l\S+|)"
    R"(cs50\.h(: No such file|' file not found)|java\.net\.(UnknownHost|Socket)Exception|)"
    R"(Temporary failure in name resolution|Could not resolve host)";

// The folder as a run left it, but for links.
Files files_left_by(const exec::Run& run) {
  Files files;
  for (const auto& entry : fs::recursive_directory_iterator(
           run.scratch(), fs::directory_options::skip_permission_denied)) {
    const std::string name = entry.path().lexically_relative(run.scratch());
    if (entry.is_symlink() || name == compile::kLackFile) continue;
    if (entry.is_directory()) {
      files[name + "/"] = {};
    } else if (auto bytes = run.read_file(name, compile::kRoomyScratchBytes)) {
      files[name] = Content::of_text(std::move(*bytes));
    }
  }
  return files;
}

std::string last_lines(std::string_view output) {
  constexpr std::size_t kLongestEnd = 1500;
  output = trim(output);
  if (output.size() <= kLongestEnd) return std::string(output);
  output = output.substr(output.size() - kLongestEnd);
  return "…\n" + std::string(output.substr(output.find('\n') + 1));
}

// One working folder, which lasts from case to case.
class ProjectFolder {
 public:
  ProjectFolder(const Context& context, const Problem& problem, compile::Program program,
                fs::path keep_output)
      : context_(context),
        guessed_(problem.guessed_files),
        program_(std::move(program)),
        keep_output_(std::move(keep_output)) {}

  CaseResult run(const Group& group, const Case& test, bool is_last) {
    CaseJob job{.context = context_, .program = program_, .test = test, .wants_start = true};
    if (!keep_output_.empty()) job.keep_output = keep_output_ / group.name / (test.name + ".out");
    Files left;
    job.after_run = [&](const exec::Run& run) {
      if (!is_last) left = files_left_by(run);
      const std::string noted = run.read_file(compile::kLackFile, 200).value_or("");
      if (!noted.empty()) note_lack("it needs " + split(noted, '\n').front());
    };
    if (const auto tool = source::unusable_tool_in(test.run.shell_line)) {
      note_lack("it needs " + *tool);
    }
    std::string output;
    CaseResult result = settle_case(job, &output);
    if (result.verdict == Verdict::JE) {
      program_.files = std::move(left);
      note_lack("an earlier step could not be judged");
      return result;
    }
    record_output(output, result);
    if (result.verdict != Verdict::AC || test.want.exit.kind == ExitRule::Kind::any) {
      const std::string printed = output + "\n" + result.error_output;
      const auto sign = find_pattern(kSignOfLack, printed, false);
      if (sign && !names_own_package(*sign)) {
        note_lack(fmt::format("the machine may lack something ({})", excerpt(*sign, 200)));
      }
    }
    program_.files = std::move(left);
    // A test runner gives its verdict by its exit code, and its reasons in what it prints last.
    if (result.verdict == Verdict::WA && result.message.starts_with("the exit code") &&
        !trim(output).empty()) {
      result.message += "\n" + last_lines(output);
    }
    if (result.verdict == Verdict::AC || lack_.empty()) return result;
    return {.name = test.name, .verdict = Verdict::JE, .message = kUnsureFailure + lack_};
  }

 private:
  // "No module named 'src.stack'" is about a file of the student's, if they have a folder src. So
  // is a module that the teacher's repository has.
  bool names_own_package(std::string_view sign) const {
    auto parts = named_parts(R"(named '(?P<top>\w+)(?P<dot>\.?))", sign);
    if (parts.empty()) return false;
    const auto is_inside = [&](const auto& file) {
      return file.first.starts_with(parts["top"] + "/");
    };
    return (guessed_ && guessed_->needed.contains(parts["top"] + ".py")) ||
           (!parts["dot"].empty() && std::ranges::any_of(program_.files, is_inside));
  }

  void note_lack(const std::string& lack) {
    if (lack_.empty()) lack_ = lack;
  }

  const Context& context_;
  const std::optional<GuessedFiles>& guessed_;
  compile::Program program_;  // its files are those that the last case left
  fs::path keep_output_;
  std::string lack_;  // the first reason why a failure in this folder may not be the student's
};

using ResultOfCase = std::function<std::optional<CaseResult>(const Group&, const Case&)>;

// Gets the result of each case that has to run, in order. Nothing if one of them has none.
std::optional<GroupResults> walk_groups(std::span<const Group> groups,
                                        const ResultOfCase& result_of) {
  GroupResults all;
  std::vector<std::string> failed;
  for (const Group& group : groups) {
    bool is_settled = std::ranges::any_of(
        group.require_pass, [&](const std::string& name) { return has(failed, name); });
    std::vector<CaseResult>& results = all.emplace_back();
    for (const Case& test : group.cases) {
      auto result = is_settled ? CaseResult{.name = test.name} : result_of(group, test);
      if (!result) return std::nullopt;
      is_settled |= settles_group(group, *result);
      results.push_back(std::move(*result));
    }
    if (combined_verdict(results) != Verdict::AC) failed.push_back(group.name);
  }
  return all;
}

// A case depends on those before it, so stored results count only if there is one for every case.
GroupResults run_in_one_folder(const Context& context, const Problem& problem,
                               std::span<const Group> groups, compile::Program program,
                               const JudgeOptions& options) {
  Key key;
  key.add(program.key);
  if (const auto& guessed = problem.guessed_files) {
    for (const std::string& name : guessed->needed) key.add(name);
  }
  for (const Group& group : groups) {
    key.add(name_of(group.scoring)).add(name_of(group.on_failure)).add_all(group.require_pass);
    for (const Case& test : group.cases) key.add(case_key(test));
  }
  program.key = key.hex();
  StoredResults stored(context, problem, program);
  // Two groups may have a case that is the same in all but the folder that it finds.
  const auto labelled = [](const Group& group, Case test) {
    test.name = label_of(group, test);
    return test;
  };
  if (!options.rerun && options.keep_output.empty()) {
    auto known = walk_groups(groups, [&](const Group& group, const Case& test) {
      return stored.find(labelled(group, test));
    });
    if (known) return std::move(*known);
  }
  ProjectFolder folder(context, problem, std::move(program), options.keep_output);
  auto results = walk_groups(groups, [&](const Group& group, const Case& test) {
    CaseResult result = folder.run(group, test, &test == &groups.back().cases.back());
    stored.remember(labelled(group, test), result);
    return result;
  });
  stored.save();
  return std::move(results).value();
}

}  // namespace

GroupResults run_project(const Context& context, const Problem& problem,
                         const compile::Program& program, const JudgeOptions& options) {
  const std::size_t together = problem.project == Project::shared ? problem.groups.size() : 1;
  GroupResults all(problem.groups.size());
  context.workers.for_each(
      all.size() / together, "judging " + problem.name, options.progress, [&](std::size_t folder) {
        const std::size_t first = folder * together;
        GroupResults some = run_in_one_folder(
            context, problem, std::span(problem.groups).subspan(first, together), program, options);
        std::ranges::move(some, std::span(all).subspan(first).begin());
      });
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (std::size_t j = 0; j < all[i].size(); ++j) {
      if (all[i][j].verdict == Verdict::SKIPPED) continue;
      present_result(program, problem.groups[i], problem.groups[i].cases[j], options, all[i][j]);
    }
  }
  return all;
}

void note_lack_for_student(const Problem& problem, Result& result) {
  const auto is_open = [](const Group& group) { return group.reveal == Reveal::cases; };
  const std::size_t at = result.message.find(kUnsureFailure);
  if (at == std::string::npos || !std::ranges::all_of(problem.groups, is_open)) return;
  result.notes.push_back(
      fmt::format("a test failed, and {}. Check that your own code is not the cause",
                  result.message.substr(at + std::strlen(kUnsureFailure))));
}

}  // namespace gauntlet::judge
