#include "formats/cms/task.hpp"

#include <algorithm>

#include "formats/course/commands.hpp"
#include "source/language.hpp"
#include "source/litter.hpp"

namespace gauntlet::formats {
namespace {

// An absent key means the file, and an empty one the stream.
std::string cms_file_name(const CmsTask& task, const char* key, const char* usual) {
  const auto entry = std::ranges::find(task.settings.entries(), key, &Setting::key);
  if (entry == task.settings.entries().end()) return task.is_task_makers ? "" : usual;
  return entry->is_null() || entry->text().empty() ? "" : read_name(*entry);
}

void read_cms_rules(CmsTask& task) {
  Problem& problem = task.problem;
  if (const Setting* const name = task.find({"name", "nome_breve"})) {
    problem.name = read_name(*name);
  }
  const Setting* const title = task.find({"title", "nome"});
  problem.title = title != nullptr ? title->text() : problem.name;
  problem.defaults.check.comparison.blank_lines = true;
  if (const Setting* const list = task.settings.find("testcases")) {
    refuse_feature(*list, "'testcases', which is for another loader than that of CMS");
  }
  for (const char* key : {"output_only_testcases", "output_optional_testcases"}) {
    const Setting* const list = task.settings.find(key);
    if (list != nullptr && !list->text().empty()) {
      refuse_feature(*list, "tasks that take both programs and outputs");
    }
  }
  if (const Setting* const only = task.settings.find("output_only");
      only != nullptr && only->flag()) {
    make_project(problem, Project::per_group);
    return;
  }
  Limits& limits = problem.defaults.limits;
  const Setting* const time = task.find({"time_limit", "timeout"});
  const Setting* const memory = task.find({"memory_limit", "memlimit"});
  // Without a limit, both tools set none.
  limits.time_seconds = time != nullptr ? read_limit(*time, kSeconds.most) : 60;
  limits.memory_mib = memory != nullptr ? read_limit(*memory, kSize.most) : 4096;
  limits.time_factors = false;
  problem.defaults.run.file_io = {cms_file_name(task, "infile", "input.txt"),
                                  cms_file_name(task, "outfile", "output.txt")};
}

Problem load_cms(const Location& at) {
  CmsTask task{.problem = problem_in(at.path, at.settings),
               .scratch = at.scratch,
               .is_task_makers = at.settings.extension() == ".orig"};
  task.settings = load_foreign_yaml(at.settings, task.problem.warnings);
  read_cms_rules(task);
  read_cms_programs(task);
  read_cms_groups(task);
  read_cms_solutions(task);
  return std::move(task.problem);
}

}  // namespace

const Setting* CmsTask::find(const std::vector<const char*>& keys) const {
  for (const char* key : keys) {
    if (const Setting* const value = settings.find(key)) return value;
  }
  return nullptr;
}

fs::path CmsTask::find_program(const std::vector<std::string>& stems) const {
  const std::vector<source::Language> languages = source::load_languages();
  std::vector<fs::path> found;
  for (const std::string& stem : stems) {
    for (const fs::path& file : entries_of((problem.folder / stem).parent_path())) {
      const bool may_run = source::language_of_file(languages, file) != nullptr ||
                           file.extension() == ".sh" || !file.has_extension();
      if (may_run && file.stem() == fs::path(stem).filename() &&
          is_inner_file(file, problem.folder)) {
        found.push_back(file);
      }
    }
  }
  const auto rank = [](const fs::path& file) {
    return std::tuple(!source::is_c_family_file(file), !is_in_common_language(file),
                      !file.has_extension());
  };
  return found.empty() ? fs::path() : std::ranges::min(found, {}, rank);
}

fs::path CmsTask::with_modules(const fs::path& program) const {
  if (program.extension() != ".py") return program;
  const fs::path folder = new_folder_in(scratch) / program.stem();
  for (const fs::path& file : entries_of(program.parent_path())) {
    if (file.extension() != ".py" || !is_inner_file(file, problem.folder)) continue;
    Content::of_file(file).write_to(folder / file.filename());
  }
  Content::of_file(program).write_to(folder / "main.py");
  return folder;
}

Format cms_format() {
  return {
      .name = "cms", .read = load_cms, .known_by = {"task.yaml.orig", "task.yaml"}, .tool = "CMS"};
}

}  // namespace gauntlet::formats
