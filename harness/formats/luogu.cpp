// Luogu's test data: config.yml, whose keys are the cases' files, or a testlib checker.cpp.
#include <fmt/core.h>

#include <map>

#include "formats/format.hpp"
#include "formats/plain/case_files.hpp"
#include "formats/plain/plain_folder.hpp"
#include "formats/reading.hpp"
#include "model/problem.hpp"

namespace gauntlet::formats {
namespace {

struct LuoguCase {
  Case test;
  std::optional<double> score;
  std::int64_t subtask = 0;
};

void read_luogu_entry(const Setting& map, LuoguCase& found) {
  map.allow_only({"timeLimit", "memoryLimit", "score", "subtaskId", "isPretest"});
  found.test.check.scores.mode = CheckerScores::Mode::lenient;
  if (const Setting* const time = map.find("timeLimit")) {
    set_own_time(found.test, read_limit(*time, kSeconds.most * 1000) / 1000);
  }
  if (const Setting* const memory = map.find("memoryLimit")) {
    set_own_memory(found.test, read_limit(*memory, kSize.most * 1024) / 1024);
  }
  if (const Setting* const score = map.find("score")) found.score = read_amount(*score);
  if (const Setting* const subtask = map.find("subtaskId")) found.subtask = subtask->integer(0);
}

// Either file of a case may be its key.
void read_luogu_settings(const fs::path& file, std::vector<LuoguCase>& cases) {
  std::map<std::string, LuoguCase*> by_file;
  for (LuoguCase& found : cases) {
    by_file[found.test.run.input.file.filename()] = &found;
    by_file[found.test.want.output.file.filename()] = &found;
  }
  Diagnostics faults;
  const Setting root = Setting::load(file);
  for (const Setting& entry : root.entries()) {
    faults.attempt([&] {
      const auto found = by_file.find(entry.key());
      if (found == by_file.end()) {
        entry.fail(fmt::format("'{}' is not a file of any case", entry.key()),
                   "Name an input or an answer.");
      }
      read_luogu_entry(entry, *found->second);
    });
  }
  faults.throw_if_any();
}

std::vector<Group> luogu_subtasks(std::vector<LuoguCase> cases) {
  std::map<std::int64_t, Group> subtasks;
  for (LuoguCase& found : cases) {
    Group& group = subtasks[found.subtask];
    group.name = fmt::format("subtask{}", found.subtask);
    group.scoring = Scoring::sum;
    found.test.weight = found.score.value_or(100 / static_cast<double>(cases.size()));
    group.points += found.test.weight;
    group.cases.push_back(std::move(found.test));
  }
  std::vector<Group> groups;
  groups.reserve(subtasks.size());
  for (auto& [id, group] : subtasks) groups.push_back(std::move(group));
  return groups;
}

bool is_luogu_problem(const fs::path& folder) {
  const fs::path checker = folder / "checker.cpp";
  return is_there(folder / "config.yml") ||
         (is_there(checker) && contains(read_file_start(checker, kMebibyte), "testlib.h") &&
          !find_case_files(folder).folders.empty());
}

Problem load_luogu(const Location& at) {
  const fs::path& folder = at.path;
  for (const char* name : {"interactive_lib.cpp", "interactor.cpp"}) {
    if (is_there(folder / name)) throw unsupported(folder / name, "Luogu's interactive problems");
  }
  Problem problem = load_plain_folder(at, {"config.yml", "checker.cpp"});
  if (problem.groups.empty()) {
    throw InputError(folder, "has no cases", "Add some, such as 1.in with 1.out.");
  }
  if (const fs::path checker = folder / "checker.cpp"; is_there(checker)) {
    change_cases(problem, [&](Case& test) {
      test.check.checker = Checker{.program = checker, .convention = CheckerConvention::testlib};
    });
  }
  if (!is_there(folder / "config.yml")) return problem;

  problem.file = folder / "config.yml";
  if (problem.groups.size() > 1) {
    throw InputError(folder, "has cases in several folders", "Put them all beside config.yml.");
  }
  std::vector<LuoguCase> cases;
  for (Case& test : problem.groups.front().cases) cases.push_back({std::move(test)});
  read_luogu_settings(problem.file, cases);
  problem.groups = luogu_subtasks(std::move(cases));
  lift_common_limits(problem);
  if (problem.groups.size() > 1) {
    problem.warnings.push_back(
        {.file = problem.file,
         .cause = "Luogu keeps how a subtask is scored on its site, so here each adds up its cases",
         .remedy = "To change that, export with --format gauntlet and set 'scoring'."});
  }
  return problem;
}

}  // namespace

Format luogu_format() { return {"luogu", is_luogu_problem, load_luogu}; }

}  // namespace gauntlet::formats
