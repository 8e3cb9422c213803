// The values that show a fix, or a suspect line, on a page.
#include <cctype>
#include <utility>

#include "render/fix_words.hpp"
#include "render/pages/view.hpp"

namespace gauntlet::render {
namespace {

std::string capitalised(std::string words) {
  words.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(words.front())));
  return words;
}

View diff_line_view(const DiffLine& line) {
  const char* const change = line.sign == '-' ? "bad" : "good";
  View view{.texts = {{"sign", std::string(1, line.sign)},
                      {"line_tone", line.sign == ' ' ? "none" : change}},
            .lists = {{"stretches", {}}}};
  for (const auto& [text, is_changed] : line.stretches) {
    view.lists["stretches"].push_back({{{"text", text}, {"is_changed", when(is_changed)}}});
  }
  return view;
}

}  // namespace

std::vector<View> fix_views(const Result& result) {
  const FixWords words = fix_words(result);
  if (words.edits.empty()) return {};
  View view{.texts = {{"fix_label", capitalised(words.label)},
                      {"sentence", capitalised(words.sentence)},
                      {"override", result.fix ? result.fix->override_entry : ""}}};
  for (const auto& [place, remark, lines] : words.edits) {
    View edit{.texts = {{"place", place_words(place)}, {"remark", remark}, {"line_anchor", ""}},
              .lists = {{"lines", {}}}};
    for (const DiffLine& line : lines) edit.lists["lines"].push_back(diff_line_view(line));
    view.lists["edits"].push_back(std::move(edit));
  }
  return {std::move(view)};
}

}  // namespace gauntlet::render
