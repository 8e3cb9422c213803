#include "render/fix_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "render/edit_changes.hpp"
#include "support/encoding/unicode.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

constexpr std::size_t kLongestStretch = 160;
constexpr std::size_t kMostDiffLines = 8;
constexpr std::size_t kMostEdits = 6;

// A long text loses its middle, because its ends stand next to the changes.
std::string shown_stretch(std::string_view bytes) {
  const auto shown = [](std::string_view part) {
    return printable_line(replace_all(part, "\t", "    "));
  };
  if (bytes.size() <= kLongestStretch) return shown(bytes);
  std::string_view end = bytes.substr(bytes.size() - kLongestStretch / 3);
  const auto continues_character = [](unsigned char byte) { return byte >> 6 == 2; };
  while (!end.empty() && continues_character(end.front())) end.remove_prefix(1);
  return shown(excerpt(bytes, kLongestStretch / 3)) + shown(end);
}

// Returns each line of the text with its changed parts, which are in their order.
std::vector<DiffLine> marked_lines(char sign, std::string_view text, std::size_t indentation,
                                   const std::vector<ByteRange>& changed) {
  std::vector<DiffLine> lines;
  for (std::size_t start = 0; start < text.size() && lines.size() <= kMostDiffLines;) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    std::size_t done = std::min(start + indentation, end);
    DiffLine line{sign};
    const auto add = [&](std::size_t up_to, bool is_changed) {
      up_to = std::min(up_to, end);
      if (up_to <= done) return;
      line.stretches.push_back({shown_stretch(ByteRange{done, up_to}.in(text)), is_changed});
      done = up_to;
    };
    for (const ByteRange& range : changed) {
      add(range.begin, false);
      add(range.end, true);
    }
    add(end, false);
    lines.push_back(std::move(line));
    start = end + 1;
  }
  if (lines.size() > kMostDiffLines) lines.back().stretches = {{"…"}};
  return lines;
}

// The length of the white space with which all lines of the edit start.
std::size_t shared_indentation(const LineEdit& edit) {
  std::size_t least = std::string::npos;
  for (const std::string& line : split(edit.before + '\n' + edit.after, '\n')) {
    least = std::min(least, line.find_first_not_of(" \t"));
  }
  return least == std::string::npos ? 0 : least;
}

std::vector<DiffLine> diff_of(const LineEdit& edit, source::Family family) {
  const std::size_t indentation = shared_indentation(edit);
  if (!edit.has_after()) return marked_lines(' ', edit.before, indentation, {});
  std::vector<ByteRange> removed;
  std::vector<ByteRange> added;
  for (const Change& change : changes_of(edit, family)) {
    removed.push_back(change.removed);
    added.push_back(change.added);
  }
  std::vector<DiffLine> lines = marked_lines('+', edit.after, indentation, added);
  if (only_adds_lines(edit)) {
    for (DiffLine& line : lines) {
      if (std::ranges::none_of(line.stretches, &Stretch::is_changed)) line.sign = ' ';
    }
  } else {
    const std::vector<DiffLine> old = marked_lines('-', edit.before, indentation, removed);
    lines.insert(lines.begin(), old.begin(), old.end());
  }
  return lines;
}

// The line is quoted where the result holds its file.
EditWords suspect_words(const Result& result, const SourceLine& place) {
  const auto file = std::ranges::find(result.sources, place.file, &SourceFile::name);
  if (file == result.sources.end()) return {place};
  const std::vector<std::string> lines = split_lines(file->text);
  if (place.line < 1 || place.line > std::ssize(lines)) return {place};
  return {place, "",
          marked_lines(' ', trim(lines[static_cast<std::size_t>(place.line - 1)]), 0, {})};
}

std::string remark_about(const LineEdit& edit) {
  if (edit.told == Told::missing) return "something is missing near this line";
  if (edit.told != Told::whole) return "";
  switch (edit.origin) {
    case EditOrigin::classmate:
      return "from a classmate's program, so students never see this edit";
    case EditOrigin::solution:
      return "from one of the problem's solutions, so students never see this edit";
    case EditOrigin::hidden_case:
      return "from a hidden case, so students never see this edit";
    case EditOrigin::own:
      break;
  }
  return "from the program's own code";
}

// It claims only what was tried. Passing the cases does not prove a program right.
std::string sentence_about(const Result& result, const Fix& fix, bool shows_every_edit) {
  const bool is_one = fix.more.empty();
  const char* const shown = is_one ? "this edit" : "these edits";
  const char* const placed = is_one ? "a small change here" : "small changes in these places";
  const char* const effect = result.verdict == Verdict::CE ? "compiles" : "passes the test cases";
  const std::string score = fix.score
                                ? fmt::format(" and would earn {}/{}", format_number(*fix.score),
                                              format_number(result.grade.max_score()))
                                : "";
  return fmt::format("with {}, the program {}{}", shows_every_edit ? shown : placed, effect, score);
}

std::string plain_text(const DiffLine& line, bool with_carets) {
  std::string text = fmt::format("  {} ", line.sign);
  std::string carets(text.size(), ' ');
  for (const auto& [part, is_changed] : line.stretches) {
    text += part;
    carets.append(display_width(part), is_changed ? '^' : ' ');
  }
  carets.erase(carets.find_last_not_of(' ') + 1);
  return text + '\n' + (with_carets && !carets.empty() ? carets + '\n' : "");
}

}  // namespace

FixWords fix_words(const Result& result) {
  if (!result.fix) {
    if (!result.suspect) return {};
    return {
        "suspect", "the mistake is likely on this line", {suspect_words(result, *result.suspect)}};
  }
  std::vector<LineEdit> edits = result.fix->edits();
  edits.resize(std::min(edits.size(), kMostEdits));
  const bool shows_every_edit = std::ranges::all_of(edits, &LineEdit::has_after);
  FixWords words{shows_every_edit ? "fix" : "where to look",
                 sentence_about(result, *result.fix, shows_every_edit)};
  for (const LineEdit& edit : edits) {
    words.edits.push_back({edit.place, remark_about(edit), diff_of(edit, family_of(result, edit))});
  }
  return words;
}

std::string place_words(const SourceLine& place) {
  return fmt::format("{}, line {}", shown_stretch(place.file), place.line);
}

std::string describe_fix(const Result& result) {
  const auto [label, sentence, edits] = fix_words(result);
  if (edits.empty()) return "";
  std::string text = fmt::format("{}: {}\n", label, sentence);
  for (const auto& [place, remark, lines] : edits) {
    text += fmt::format("  {}{}{}\n", place_words(place), remark.empty() ? "" : ": ", remark);
    // A line that is added or dropped has changed as a whole, and needs no carets.
    const bool is_replaced = lines.size() > 1 && lines.front().sign == '-';
    for (const DiffLine& line : lines) text += plain_text(line, is_replaced);
  }
  if (result.fix && !result.fix->override_entry.empty()) {
    text += fmt::format("  To give that score, add this to 'overrides' in the assignment:\n  {}\n",
                        printable_line(excerpt(result.fix->override_entry, 1000)));
  }
  return text;
}

std::string agreement_words(const Counterexample& example) {
  if (example.agreed_by <= 0) return "";
  return "agreed by " + plural(static_cast<std::size_t>(example.agreed_by), "program");
}

}  // namespace gauntlet::render
