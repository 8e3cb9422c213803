// The teacher's files that are built with a submission.
#pragma once

#include <string>
#include <vector>

#include "model/problem.hpp"
#include "source/programs.hpp"
#include "source/sources.hpp"

namespace gauntlet::source {

// A file keeps only its own name, and a folder gives the files in it. No file counts as litter.
Sources read_provided(const std::vector<fs::path>& paths);

// The same for a starter, without its litter. A backup there may hold the solution, and a student's
// files lose all litter anyway.
Sources read_starter(const fs::path& starter);

// The start of a file without white space, so that a copy with other line ends gives the same.
std::string squeezed_text(const Content& content);

// The parts of a problem that say what a student's files must be like.
struct TeachersSide {
  Provided provide;
  std::vector<fs::path> tests;
  DeclaredNames submit;
  fs::path starter;

  auto operator<=>(const TeachersSide&) const = default;
};

// What the provided sources, of any language, ask of a student's files.
ProvidedNeeds needs_of_provided(const TeachersSide& side, const std::vector<Language>& languages);

// These two hold for a copy under any name, and with any white space.
bool is_copy_of_driver(const Content& content, const ProvidedNeeds& provided);
bool is_copy_of_provided(const Content& content, const ProvidedNeeds& provided);

}  // namespace gauntlet::source
