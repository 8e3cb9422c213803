#include "formats/statements.hpp"

#include <algorithm>

#include "formats/reading.hpp"
#include "support/html.hpp"
#include "support/text.hpp"

namespace gauntlet::formats {
namespace {

// Nothing for another kind of name, such as problem_solution.md.
std::optional<std::string> language_of_statement(const fs::path& file) {
  const std::string stem = replace_all(lowercase(file.stem().native()), "_", ".");
  const std::vector<std::string> parts = split(replace_all(stem, "-", "."), '.');
  if (parts.front() != "statement" && parts.front() != "problem") return std::nullopt;
  const std::vector<std::string> codes(parts.begin() + 1, parts.end());
  const auto is_code = [](const std::string& code) {
    return code.size() == 2 && !is_digit(code[0]) && !is_digit(code[1]);
  };
  if (codes.size() > 2 || !std::ranges::all_of(codes, is_code)) return std::nullopt;
  return join(codes, "-");
}

}  // namespace

std::map<std::string, fs::path> find_statements(const Problem& problem, const fs::path& scratch) {
  if (!problem.statements.empty()) return problem.statements;
  std::map<std::string, fs::path> found;
  const std::vector<fs::path> files = entries_of(problem.folder);
  for (const char* const ending : {".md", ".pdf", ".html", ".tex", ".txt", ".docx"}) {
    for (const fs::path& file : files) {
      if (lowercase(file.extension().native()) != ending || !fs::is_regular_file(file)) continue;
      // A text file called problem may be the input of a case.
      if (file.extension() == ".txt" && !file.stem().native().starts_with("statement")) continue;
      if (const auto language = language_of_statement(file)) found.emplace(*language, file);
    }
  }
  if (const std::string html = found.empty() ? qduoj_statement(problem) : ""; !html.empty()) {
    write_file(found[""] = new_folder_in(scratch) / "problem.html", html);
  }
  return found;
}

std::string statement_section(const std::string& heading, const std::string& html) {
  if (trim(html).empty()) return "";
  return (heading.empty() ? "" : "<h2>" + heading + "</h2>") + "<div>" + html + "</div>\n";
}

std::string sample_sections(const std::string& input, const std::string& output) {
  const auto as_html = [](const std::string& text) -> std::string {
    if (trim(text).empty()) return "";
    return "<pre>" + as_html_text(text) + "</pre>";
  };
  return statement_section("Sample input", as_html(input)) +
         statement_section("Sample output", as_html(output));
}

}  // namespace gauntlet::formats
