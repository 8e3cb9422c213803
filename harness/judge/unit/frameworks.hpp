// The table of unit-test frameworks. Each language's folder has the rows of its own.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compile/assembly/assembly.hpp"
#include "compile/resources.hpp"

namespace gauntlet::judge {

struct ListedTest {
  std::string id;                    // what the runner is asked for
  std::string name;                  // what people see, and what `cases` and `only` name
  std::optional<double> weight;      // if the test file gives one
  std::vector<std::string> aliases;  // other names for it, which several tests may share
};

// A group's `tests`, read once.
struct TestFiles {
  Framework framework;
  source::Sources sources;
  fs::path place;  // for messages
  std::vector<fs::path> paths;
  Files given;  // the group's `files`, for a framework that runs the tests' code to list them
};

struct FrameworkRow {
  Framework framework;
  std::string title;
  std::string package;                   // of Debian
  std::vector<source::Family> families;  // of the submissions that it can test
  bool (*recognises)(const source::Sources& tests);
  bool (*is_installed)(compile::Resources& resources);
  // Never looks at a submission.
  std::vector<ListedTest> (*list)(compile::Resources& resources, const Problem& problem,
                                  const TestFiles& tests);
  compile::Build (*build)(compile::Resources& resources, const compile::Assembly& assembly,
                          const TestFiles& tests);
  // The teacher may provide the framework, so `list` and `build` say when it is missing.
  bool checks_itself = false;
};

// The first row that recognises a group's files is used.
const std::vector<FrameworkRow>& framework_table();
// The row of a group that has `tests`.
const FrameworkRow& framework_of(compile::Resources& resources, const Group& group);

std::vector<FrameworkRow> c_frameworks();
std::vector<FrameworkRow> java_frameworks();
std::vector<FrameworkRow> python_frameworks();

}  // namespace gauntlet::judge
