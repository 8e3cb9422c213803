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

// The start of a file without white space, so that a copy with other line ends gives the same.
std::string squeezed_text(const Content& content);

// What the provided sources, of any language, ask of a student's files.
ProvidedNeeds needs_of_provided(const Provided& provide, const std::vector<Language>& languages,
                                const std::vector<fs::path>& tests = {},
                                const DeclaredNames& submit = {});
bool is_copy_of_driver(const Content& content, const ProvidedNeeds& provided);

}  // namespace gauntlet::source
