// Turns a problem's statement into HTML that loads nothing and runs nothing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"
#include "support/file.hpp"

namespace gauntlet::render {

// False for a document that can only be passed on as it is, such as a PDF.
bool can_show_statement(const fs::path& file);

// Reads Markdown, HTML, LaTeX or plain text, by the file's ending. Pictures become part of the
// HTML, if they lie in the statement's folder or in `problem_folder`. All that is left out is a
// warning.
std::string statement_html(const fs::path& file, const fs::path& problem_folder,
                           std::vector<Diagnostic>& warnings);

// The script that typesets the formulas in that HTML, or nothing if there are none. Without it, a
// browser shows each formula as it was written.
std::string formula_script(std::string_view html);

}  // namespace gauntlet::render
