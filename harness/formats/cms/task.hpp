// The steps of reading a task of CMS or task-maker.
#pragma once

#include <string>
#include <vector>

#include "formats/format.hpp"
#include "formats/reading.hpp"

namespace gauntlet::formats {

struct CmsTask {
  Problem problem;
  fs::path scratch;
  Setting settings;
  bool is_task_makers = false;  // it has task.yaml.orig, whose defaults differ from those of CMS

  // The value of the first of these keys that has one. Most keys have an older, Italian name.
  const Setting* find(const std::vector<const char*>& keys) const;
  // The file of one of these paths with any ending: a source if there is one. Empty if there is
  // none.
  fs::path find_program(const std::vector<std::string>& stems) const;
  // The program itself, or for Python a copy with the modules beside it.
  fs::path with_modules(const fs::path& program) const;
};

// The checker or the manager, the graders and the official solution.
void read_cms_programs(CmsTask& task);
// The tests, in their subtasks.
void read_cms_groups(CmsTask& task);
// The official solution, and those whose @check comments say what they must get.
void read_cms_solutions(CmsTask& task);

}  // namespace gauntlet::formats
