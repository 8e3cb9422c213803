// Finds the statements of a problem whose settings name none.
#pragma once

#include <map>
#include <string>

#include "model/problem.hpp"

namespace gauntlet::formats {

// Returns the problem's own `statements` if it has any. Otherwise it looks in the problem's folder
// for names such as statement.md, statement.zh.pdf and problem_en.md; their language may be empty.
// A README does not count, since it may be the teacher's notes. A statement that is part of the
// settings is written to a new folder below `scratch`.
std::map<std::string, fs::path> find_statements(const Problem& problem, const fs::path& scratch);

// The statement in QDUOJ's problem.json, as HTML. It is empty for a problem in another format.
std::string qduoj_statement(const Problem& problem);

// A part of a statement in HTML, or nothing if `html` is blank. The heading may be empty.
std::string statement_section(const std::string& heading, const std::string& html);
// The same for a sample, which is plain text.
std::string sample_sections(const std::string& input, const std::string& output);

}  // namespace gauntlet::formats
