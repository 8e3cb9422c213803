// What the readers of Markdown, HTML and LaTeX share. No tag of a statement is copied: each tag in
// the result is written here, and all else is escaped.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"
#include "support/file.hpp"

namespace gauntlet::render {

std::string escaped_html(std::string_view text);

// A formula in TeX.
struct Formula {
  std::string_view tex;
  bool is_display = false;
  std::size_t length = 0;  // with its delimiters
};

// The formula that `text` starts with: $…$, $$…$$, \(…\) or \[…\]. In prose, single dollars must
// touch the formula and no digit may follow them, so that "$5 or $6" stays text.
std::optional<Formula> leading_formula(std::string_view text, bool in_prose = true);
std::string formula_html(const Formula& formula);

// The pictures, links and warnings of one statement.
class Markup {
 public:
  Markup(fs::path file, fs::path problem_folder, std::vector<Diagnostic>& warnings);

  // A picture that cannot come along is replaced by its description. The width is as in HTML.
  std::string picture(const std::string& address, const std::string& description,
                      const std::string& width = "");
  // Only web and mail addresses stay links. A file beside the statement may be a secret.
  bool allows_link(const std::string& address);
  // The same warning is given only once.
  void warn(std::string cause, std::string remedy);

 private:
  std::optional<fs::path> find_picture(const std::string& address) const;

  fs::path file_;
  fs::path problem_folder_;
  std::vector<Diagnostic>& warnings_;
};

// Keeps the text of HTML and its harmless tags, without their attributes. Comments and hidden
// elements are left out, since they may be the teacher's notes.
class HtmlFilter {
 public:
  // In Markdown, an unknown tag is more often text, as in vector<int>.
  enum class UnknownTags : std::uint8_t { dropped, shown };

  HtmlFilter(Markup& markup, UnknownTags unknown) : markup_(markup), unknown_(unknown) {}

  // An element may open in one piece and close in a later one.
  std::string pass(std::string_view html);
  std::string close_all();
  // Whether the last piece ended within a hidden element.
  bool is_hiding() const { return !hidden_.empty(); }

 private:
  std::string take_tag(std::string_view& rest);
  void read_style_sheet(std::string_view sheet);
  bool is_hidden(const std::string& name, std::string_view tag) const;
  bool hides(const std::string& name, std::string_view tag, bool closes);
  std::string open(const std::string& name, std::string_view tag);
  std::string close(const std::string& name);

  Markup& markup_;
  UnknownTags unknown_;
  std::vector<std::string> open_;
  std::vector<std::string> hidden_;            // a hidden element, and those that are open in it
  std::vector<std::string> hiding_selectors_;  // from the style sheets so far
};

std::string html_of_markdown(std::string_view text, Markup& markup);
std::string html_of_latex(std::string_view text, Markup& markup);

}  // namespace gauntlet::render
