// Which of the teacher's Python files hold tests, and where they go in the working folder.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/unit/frameworks.hpp"

namespace gauntlet::judge::python {

struct Layout {
  source::Sources files;  // a folder keeps its name, so that `from tests import helpers` works
  // The files with doctests. They lie apart, because a student's file may have the same name.
  source::Sources docstrings;
  std::vector<std::string> tests;    // the files of either kind in which to look for tests
  std::vector<std::string> folders;  // that are the teacher's
};

std::optional<Framework> framework_of(const source::Sources& tests);

Layout lay_out(compile::TeacherFiles& files, const TestFiles& tests);

// Whether Python or pytest would act on a student's file of this name without being asked.
bool could_steer_tests(const fs::path& name, const Layout& layout);

}  // namespace gauntlet::judge::python
