// The values that a template is filled with.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/result.hpp"

namespace gauntlet::render {

// Texts may hold any bytes: they are made printable and escaped. An empty one counts as false.
struct View {
  std::map<std::string, std::string> texts;
  std::map<std::string, std::vector<View>> lists;
};

// The template `body` within the frame that all pages share.
std::string render_page(std::string_view body, const View& view, bool with_script);

// The text of a flag.
inline std::string when(bool condition) { return condition ? "yes" : ""; }
// A dash where there is no score.
std::string score_text(std::optional<double> score);
// From 0 to 100, for the length of a bar.
std::string percent_text(std::optional<double> part, double whole);
// The class of the style sheet that colours a score: good, part, bad or none.
std::string tone_of(Verdict verdict, std::optional<double> score, double max_score);

// For the template "example": boards, input and the two outputs side by side.
View example_view(const Counterexample& example);
View example_view(const CaseResult& failed);

}  // namespace gauntlet::render
