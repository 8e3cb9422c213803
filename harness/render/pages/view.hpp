// Fills the pages' Mustache templates with values.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/result.hpp"

namespace gauntlet::render {

// The values for a template. Texts may hold any bytes, because they are made printable and escaped.
// In a template, an empty text counts as false.
struct View {
  std::map<std::string, std::string> texts;
  std::map<std::string, std::vector<View>> lists;
  std::map<std::string, std::string> markup;  // HTML that is escaped already, for {{{name}}}
};

// What a page adds to the style and the script that all pages share.
struct PageExtras {
  std::string_view style;
  std::string_view script;
};

// Fills the template `body`, and puts it in the frame that all pages share. The body may use the
// partials {{>boards}}, {{>code}}, {{>example}}, {{>fix}}, {{>account}}, {{>result}} and
// {{>phrase}}.
std::string render_page(std::string_view body, const View& view, const PageExtras& extras = {});

// Returns a text that a template takes for true or false.
inline std::string when(bool condition) { return condition ? "yes" : ""; }
// Ends a text with a full stop, unless it has one.
inline std::string as_full_sentence(const std::string& text) {
  return text.ends_with('.') ? text : text + ".";
}
// Returns the parts of a text, each for the template "phrase". Those in backticks are code.
std::vector<View> phrase_views(const std::string& text);
// Returns the number, or a dash if there is no score.
std::string score_text(std::optional<double> score);
// Returns a number from 0 to 100, for the length of a bar.
std::string percent_text(std::optional<double> part, double whole);
// Returns the CSS class that colours a score: good, part, bad or none.
std::string tone_of(Verdict verdict, std::optional<double> score, double max_score);

// Returns the list `boards` for the template "boards", from the text of a picture.
std::vector<View> board_views(const std::string& picture);

// Both return the values for the template "example", which shows boards, the input, and the
// expected and actual output side by side.
View example_view(const Counterexample& example);
View example_view(const CaseResult& failed);

// Returns the values for the template "fix", or none if the result has no fix and no suspect.
std::vector<View> fix_views(const Result& result);

}  // namespace gauntlet::render
