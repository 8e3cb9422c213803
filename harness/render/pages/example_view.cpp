#include <algorithm>
#include <utility>

#include "render/details.hpp"
#include "render/fix_words.hpp"
#include "render/pages/view.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

constexpr std::size_t kShownInput = 4000;
constexpr std::size_t kShownLine = 200;

using MaybeLine = std::optional<std::string>;

View diff_row(std::size_t number, const MaybeLine& expected, const MaybeLine& actual,
              bool differs) {
  // Spaces are made visible only if the two lines differ in nothing else.
  const bool only_spaces = differs && expected && actual &&
                           replace_all(*expected, " ", "") == replace_all(*actual, " ", "");
  const auto shown = [&](const MaybeLine& line) {
    const std::string text = printable_line(excerpt(line.value_or(""), kShownLine));
    return only_spaces ? replace_all(text, " ", "␣") : text;
  };
  return {.texts = {{"number", std::to_string(number)},
                    {"expected", shown(expected)},
                    {"actual", shown(actual)},
                    {"expected_ended", when(!expected)},
                    {"actual_ended", when(!actual)},
                    {"differs", when(differs)}}};
}

// Returns the lines of both outputs, starting a little before the first line that differs.
std::vector<View> diff_rows(const Counterexample& example) {
  constexpr std::size_t kLinesBefore = 3;
  constexpr std::size_t kMostLines = 16;
  const std::vector<std::string> expected = split_lines(example.expected);
  const std::vector<std::string> actual = split_lines(example.actual);
  const auto line = [](const std::vector<std::string>& lines, std::size_t i) {
    return i < lines.size() ? MaybeLine(lines[i]) : std::nullopt;
  };
  const std::size_t count = std::max(expected.size(), actual.size());
  // A trailing space on every line must not hide the real difference.
  const bool loosely = split_words(example.expected) != split_words(example.actual);
  const auto differs = [&](std::size_t i) {
    if (!loosely) return line(expected, i) != line(actual, i);
    return split_words(line(expected, i).value_or("")) != split_words(line(actual, i).value_or(""));
  };
  std::size_t first = 0;
  while (first < count && !differs(first)) ++first;
  first -= std::min(first, kLinesBefore);

  std::vector<View> rows;
  for (std::size_t i = first; i < std::min(count, first + kMostLines); ++i) {
    rows.push_back(diff_row(i + 1, line(expected, i), line(actual, i), differs(i)));
  }
  return rows;
}

std::string outcome_text(Verdict verdict, const std::string& message) {
  return verdict_words(verdict) + (message.empty() ? "" : ": " + excerpt(message, kShownInput));
}

// The copy button is only for an input that is shown whole.
std::string is_whole(const std::string& input) {
  return when(input.size() <= kShownInput && !input.ends_with("…") && printable(input) == input);
}

}  // namespace

View example_view(const Counterexample& example) {
  return {
      .texts = {{"outcome", outcome_text(example.verdict, example.message)},
                {"input", excerpt(example.input, kShownInput)},
                {"input_is_whole", is_whole(example.input)},
                {"agreement", agreement_words(example)},
                {"command", ""},
                {"hint", ""},
                {"error_output", ""}},
      .lists = {
          {"boards", board_views(example.picture)}, {"files", {}}, {"diff", diff_rows(example)}}};
}

View example_view(const CaseResult& failed) {
  std::vector<View> rows;
  if (const auto& difference = failed.difference) {
    rows.push_back(diff_row(static_cast<std::size_t>(difference->line), difference->expected,
                            difference->actual, true));
  }
  std::vector<View> files;
  for (const GivenFile& file : failed.files) {
    files.push_back({.texts = {{"name", file.name}, {"text", excerpt(file.text, kShownInput)}}});
  }
  return {.texts = {{"command", excerpt(failed.command, kShownInput)},
                    {"agreement", ""},
                    {"hint", excerpt(failed.hint, kShownInput)},
                    {"outcome", outcome_text(failed.verdict, failed.message)},
                    {"input", excerpt(failed.input, kShownInput)},
                    {"input_is_whole", is_whole(failed.input)},
                    {"error_output", excerpt(failed.error_output, kShownInput)}},
          .lists = {{"boards", {}}, {"files", std::move(files)}, {"diff", std::move(rows)}}};
}

}  // namespace gauntlet::render
