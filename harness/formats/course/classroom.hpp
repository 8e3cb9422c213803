// GitHub Classroom: the tests of autograding.json, or the steps of the workflow classroom.yml.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/error.hpp"
#include "support/file.hpp"

namespace gauntlet::formats {

// The repository's file of tests, or an empty path.
fs::path classroom_file_in(const fs::path& repository);
bool is_classroom_file(const fs::path& file);

// A test, as either file describes it.
struct ClassroomTest {
  enum class Kind : std::uint8_t {
    command,
    pytest,  // each of its tests earns a share
    step,    // of the workflow; if it fails, no later test runs
  };
  enum class Match : std::uint8_t { none, contains, exact, regex };

  Kind kind = Kind::command;
  int line = 0;
  std::string name;
  std::string setup;
  std::string run;
  std::string input;
  std::string output;
  Match match = Match::none;
  double minutes = 1;
  double points = 0;
};

// The tests of a workflow. Nothing if it only calls the action that reads autograding.json.
std::optional<std::vector<ClassroomTest>> read_classroom_workflow(
    const fs::path& file, std::vector<Diagnostic>& warnings);

}  // namespace gauntlet::formats
