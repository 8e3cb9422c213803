// Statements. The legacy version has no Markdown, so the little that statements use becomes LaTeX.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/icpc/writing.hpp"

namespace gauntlet::formats {
namespace {

std::string latex_text(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 16> kSymbols = {
      {{"\\", "\\textbackslash{}"},
       {"#", "\\#"},
       {"%", "\\%"},
       {"&", "\\&"},
       {"_", "\\_"},
       {"{", "\\{"},
       {"}", "\\}"},
       {"$", "\\$"},
       {"^", "\\^{}"},
       {"~", "\\~{}"},
       {"<", "$<$"},
       {">", "$>$"},
       {"≤", "$\\le$"},
       {"≥", "$\\ge$"},
       {"×", "$\\times$"},
       {"−", "$-$"}}};
  std::string latex;
  while (!text.empty()) {
    const auto* const symbol = std::ranges::find_if(
        kSymbols, [&](const auto& pair) { return text.starts_with(pair.first); });
    const bool found = symbol != kSymbols.end();
    latex += found ? symbol->second : text.substr(0, 1);
    text.remove_prefix(found ? symbol->first.size() : 1);
  }
  return latex;
}

// `code` and $mathematics$.
std::string latex_line(std::string_view line) {
  std::string latex;
  while (true) {
    const std::size_t open = line.find_first_of("`$");
    const std::size_t close =
        open == std::string_view::npos ? open : line.find(line[open], open + 1);
    if (close == std::string_view::npos) return latex + latex_text(line);
    const std::string_view inner = line.substr(open + 1, close - open - 1);
    latex += latex_text(line.substr(0, open));
    latex += line[open] == '`' ? "\\texttt{" + latex_text(inner) + "}" : fmt::format("${}$", inner);
    line.remove_prefix(close + 1);
  }
}

std::string latex_row(std::string_view line) {
  std::vector<std::string> cells =
      split(line.substr(1, line.size() - (line.size() > 1 && line.ends_with('|') ? 2 : 1)), '|');
  for (std::string& cell : cells) cell = latex_line(trim(cell));
  return join(cells, " & ") + " \\\\";
}

std::string latex_block_line(const std::string& line) {
  if (line.starts_with('|')) {
    return line.find_first_not_of("|-: ") == std::string::npos ? "\\hline" : latex_row(trim(line));
  }
  if (line.starts_with("- ")) return "\\par\\textbullet{} " + latex_line(line.substr(2));
  const std::size_t marks = line.find_first_not_of('#');
  if (marks == 0 || marks == std::string::npos || line[marks] != ' ') return latex_line(line);
  return "\\section*{" + latex_line(trim(line.substr(marks))) + "}";
}

std::string latex_body(std::string_view markdown) {
  std::string latex;
  bool in_code = false;
  bool in_table = false;
  for (const std::string& line : split_lines(markdown)) {
    const bool is_row = !in_code && line.starts_with('|');
    if (is_row && !in_table) {
      latex += "\\begin{tabular}{" + std::string(std::ranges::count(line, '|'), 'l') + "}\n";
    }
    if (in_table && !is_row) latex += "\\end{tabular}\n";
    in_table = is_row;
    if (line.starts_with("```")) {
      in_code = !in_code;
      latex += in_code ? "\\begin{verbatim}\n" : "\\end{verbatim}\n";
    } else {
      latex += (in_code ? line : latex_block_line(line)) + "\n";
    }
  }
  return in_table ? latex + "\\end{tabular}\n" : latex;
}

void write_markdown(const IcpcExport& job, const std::string& stem, const fs::path& file) {
  const std::string text = replace_all(without_bom(read_file(file)), "\r\n", "\n");
  // The judge puts the name above the statement itself.
  const std::size_t heading = text.starts_with("# ") ? std::min(text.find('\n'), text.size()) : 0;
  const std::string body = std::string(trim(text.substr(heading))) + "\n";
  if (!job.legacy) return job.write(stem + ".md", body);
  const std::string title = heading > 0 ? text.substr(2, heading - 2) : job.problem.title;
  job.write(stem + ".tex", "\\problemname{" + latex_line(title) + "}\n\n" + latex_body(body));
  job.lose(
      "Markdown statements became LaTeX, with only headings, code, tables and lists. Proofread "
      "them.");
}

}  // namespace

void write_icpc_statements(const IcpcExport& job) {
  const Problem& problem = job.problem;
  if (problem.statements.empty()) {
    job.lose("The format wants a statement, and the problem has none.");
  }
  const std::string folder = job.legacy ? "problem_statement/" : "statement/";
  for (const auto& [language, file] : problem.statements) {
    const std::string stem = folder + "problem." + portable_name(language);
    const std::string ending = lowercase(file.extension().native());
    if (ending == ".tex" || ending == ".pdf") {
      Content::of_file(file).write_to(job.folder / (stem + ending));
    } else {
      write_markdown(job, stem, file);
    }
    for (const auto& entry : fs::directory_iterator(file.parent_path())) {
      const std::string kind = lowercase(entry.path().extension().native());
      if (!has(std::vector<std::string>{".png", ".jpg", ".jpeg", ".svg"}, kind)) continue;
      Content::of_file(entry.path()).write_to(job.folder / folder / entry.path().filename());
    }
  }
}

}  // namespace gauntlet::formats
