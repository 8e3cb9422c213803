// The files that were graded: as pages show them, and in the folder sources/PROBLEM/ID.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/result.hpp"
#include "source/language.hpp"
#include "source/sources.hpp"

namespace gauntlet::grading {

// Returns the text in UTF-8 with LF line ends, or nothing if the bytes are not text.
std::optional<std::string> source_text(const std::string& bytes,
                                       const std::vector<std::string>& encodings);

// Returns the files as text, the main one first. Long ones are cut, so that a page stays small.
std::vector<SourceFile> shown_sources(const source::Sources& sources, const std::string& language,
                                      const std::vector<source::Language>& languages,
                                      const std::vector<std::string>& encodings);

using SourceBytes = std::map<std::string, std::string>;  // by the path in the student's folder

// An assignment may give a problem any name, and this makes a folder's name of it.
std::string problem_folder_name(const std::string& problem);

// Makes the folder `sources`, or finds that an earlier run made it. It returns false if the folder
// is somebody else's, or holds one of `inputs`.
bool claim_sources_folder(const fs::path& sources, const std::set<fs::path>& inputs);
// Leaves exactly these files in one student's folder, and no folder if there are none.
void write_sources(const fs::path& folder, const SourceBytes& files);
SourceBytes read_written_sources(const fs::path& folder);

}  // namespace gauntlet::grading
