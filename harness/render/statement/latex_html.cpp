// Reads the small part of LaTeX that problem statements use. Any other command stays as it was
// written, and the teacher is told.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "render/statement/markup.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

using LatexTable = std::map<std::string, std::string, std::less<>>;

// Commands with one argument, and the tag that it goes in.
const LatexTable kTagOfCommand = {
    {"problemname", "h1"}, {"title", "h1"},    {"section", "h2"},  {"subsection", "h3"},
    {"paragraph", "b"},    {"textbf", "b"},    {"emph", "em"},     {"textit", "i"},
    {"texttt", "code"},    {"underline", "u"}, {"caption", "p"},   {"textsuperscript", "sup"},
    {"text", "span"},      {"mbox", "span"},   {"textrm", "span"}, {"textsc", "span"}};
const LatexTable kHtmlOfCommand = {
    {"item", "<li>"},        {"par", "<p>"},          {"newline", "<br>"}, {"ldots", "…"},
    {"dots", "…"},           {"textbackslash", "\\"}, {"textbullet", "•"}, {"textless", "&lt;"},
    {"textgreater", "&gt;"}, {"textasciitilde", "~"}, {"LaTeX", "LaTeX"},  {"quad", " "},
    {"hline", ""},           {"centering", ""},       {"noindent", ""},    {"maketitle", ""},
    {"medskip", ""},         {"bigskip", ""},         {"smallskip", ""},   {"newpage", ""},
    {"clearpage", ""}};
const LatexTable kTagOfEnvironment = {{"itemize", "ul"},       {"enumerate", "ol"},
                                      {"quote", "blockquote"}, {"center", "div"},
                                      {"figure", "div"},       {"table", "div"}};

class LatexReader {
 public:
  LatexReader(std::string_view text, Markup& markup) : rest_(text), markup_(markup) {}

  std::string read() && {
    constexpr std::string_view kStart = "\\begin{document}";
    if (const std::size_t at = rest_.find(kStart); at != std::string_view::npos) {
      rest_.remove_prefix(at + kStart.size());
    }
    std::string html = read_until("\\end{document}");
    if (!unknown_.empty()) {
      markup_.warn("the page shows these as they are written: " +
                       excerpt(join({unknown_.begin(), unknown_.end()}, " "), 200),
                   "Look at the page, or give the statement as a PDF or in Markdown.");
    }
    return std::string(trim(html));
  }

 private:
  bool take(std::string_view start) {
    const bool found = !start.empty() && rest_.starts_with(start);
    if (found) rest_.remove_prefix(start.size());
    return found;
  }

  // Takes the text before `end` as it is, and `end` too.
  std::string_view take_until(std::string_view end) {
    const std::string_view text = rest_.substr(0, rest_.find(end));
    rest_.remove_prefix(text.size());
    take(end);
    return text;
  }

  void skip_options() {
    take("*");
    if (take("[")) take_until("]");
  }

  std::string raw_argument() { return take("{") ? std::string(take_until("}")) : ""; }
  std::string argument() { return take("{") ? read_until("}") : ""; }

  std::string read_until(std::string_view end) {
    constexpr int kDeepest = 50;
    if (depth_ == kDeepest) return escaped_html(take_until(end));
    ++depth_;
    std::string html;
    while (!rest_.empty() && !take(end)) html += read_piece();
    --depth_;
    return html;
  }

  std::string read_piece() {
    if (const auto formula = leading_formula(rest_, false)) {
      rest_.remove_prefix(formula->length);
      return formula_html(*formula);
    }
    if (take("%")) {
      take_until("\n");
      return rest_.starts_with('\n') ? "<p>" : "";
    }
    if (take("\\\\")) {
      skip_options();
      return tables_ > 0 ? "<tr><td>" : "<br>";
    }
    if (take("\\")) return read_command();
    if (take("{")) return read_until("}");
    if (tables_ > 0 && take("&")) return "<td>";
    if (take("\n\n")) return "\n<p>";
    if (take("~")) return "&nbsp;";
    if (take("``")) return "“";
    if (take("''")) return "”";
    // In code, two hyphens start an option.
    if (codes_ == 0 && take("---")) return "—";
    if (codes_ == 0 && take("--")) return "–";
    return take_character();
  }

  std::string take_character() {
    const std::string_view character = rest_.substr(0, 1);
    take(character);
    return escaped_html(character);
  }

  std::string read_command() {
    const std::string name(rest_.begin(), std::ranges::find_if(rest_, [](char c) {
                             return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z');
                           }));
    if (!take(name)) return take(",") || take(";") ? " " : take_character();
    if (const auto known = kHtmlOfCommand.find(name); known != kHtmlOfCommand.end()) {
      return known->second;
    }
    if (const auto tag = kTagOfCommand.find(name); tag != kTagOfCommand.end()) {
      skip_options();
      const int is_code = name == "texttt" ? 1 : 0;
      codes_ += is_code;
      const std::string inner = argument();
      codes_ -= is_code;
      return fmt::format("<{0}>{1}</{0}>", tag->second, inner);
    }
    if (name == "begin") return read_environment(raw_argument());
    if (name == "iffalse" || name == "label" || name == "vspace") {
      take_until(name == "iffalse" ? "\\fi" : "}");
      return "";
    }
    if (name == "verb" && !rest_.empty()) {
      const std::string_view mark = rest_.substr(0, 1);
      take(mark);
      return "<code>" + escaped_html(take_until(mark)) + "</code>";
    }
    if (name == "url") return escaped_html(raw_argument());
    if (name == "includegraphics" || name == "illustration") return read_picture(name);
    unknown_.insert("\\" + name);
    std::string written = "\\" + name;
    while (rest_.starts_with('{')) written += "{" + argument() + "}";
    return written;
  }

  // The ICPC format has \illustration{WIDTH}{FILE}{CAPTION}.
  std::string read_picture(const std::string& command) {
    skip_options();
    if (command == "includegraphics") return markup_.picture(raw_argument(), "");
    raw_argument();
    const std::string picture = markup_.picture(raw_argument(), "");
    return "<p>" + picture + "<br><small>" + argument() + "</small></p>";
  }

  std::string read_environment(const std::string& name) {
    const std::string end = "\\end{" + name + "}";
    if (name == "comment") {
      take_until(end);
      return "";
    }
    if (name == "verbatim" || name == "lstlisting") {
      return "<pre>" + escaped_html(take_until(end)) + "</pre>";
    }
    if (name.starts_with("equation") || name.starts_with("align") || name == "displaymath") {
      const std::string lines = "\\begin{aligned}" + std::string(take_until(end));
      return formula_html({lines + "\\end{aligned}", true});
    }
    skip_options();
    if (name == "tabular") {
      argument();
      ++tables_;
      std::string cells(trim(read_until(end)));
      --tables_;
      if (cells.ends_with("<tr><td>")) cells.resize(cells.rfind("<tr>"));
      return "<table><tr><td>" + cells + "</table>";
    }
    if (const auto tag = kTagOfEnvironment.find(name); tag != kTagOfEnvironment.end()) {
      return fmt::format("<{0}>{1}</{0}>", tag->second, read_until(end));
    }
    if (has(split_words("Input Output Interaction"), name)) {
      return "<h2>" + name + "</h2>" + read_until(end);
    }
    unknown_.insert("\\begin{" + name + "}");
    return escaped_html("\\begin{" + name + "}") + read_until(end) + escaped_html(end);
  }

  std::string_view rest_;
  Markup& markup_;
  std::set<std::string> unknown_;
  // How many groups, tables and pieces of code are open.
  int depth_ = 0;
  int tables_ = 0;
  int codes_ = 0;
};

}  // namespace

std::string html_of_latex(std::string_view text, Markup& markup) {
  return LatexReader(text, markup).read();
}

}  // namespace gauntlet::render
