#include "render/edit_changes.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <span>
#include <utility>

#include "source/keywords.hpp"
#include "support/text.hpp"

namespace gauntlet::render {
namespace {

// A token, or a word, a format, an escape or a sign inside a string.
struct Piece {
  std::string_view text;
  std::size_t offset = 0;
  bool is_code = true;
  bool is_variable = false;

  bool operator==(const Piece& other) const { return text == other.text; }
};

using Pieces = std::span<const Piece>;

bool is_part_of_word(unsigned char byte) { return std::isalnum(byte) != 0 || byte >= 0x80; }

// The length of the piece with which the rest of a string starts.
std::size_t length_of_piece(std::string_view rest) {
  if (rest.size() > 1 && rest[0] == '\\' && std::isalpha(static_cast<unsigned char>(rest[1]))) {
    return 2;
  }
  const std::size_t letter = rest[0] == '%' ? rest.find_first_not_of("-+.0123456789hlLz", 1) : 0;
  if (letter > 0 && letter < rest.size() && contains("cdefgiosux", rest.substr(letter, 1))) {
    return letter + 1;
  }
  const auto word = std::ranges::find_if_not(rest, is_part_of_word) - rest.begin();
  return std::max<std::size_t>(1, static_cast<std::size_t>(word));
}

std::vector<Piece> pieces_of(std::string_view text, source::Family family) {
  const std::vector<source::Token> tokens = source::tokenize(text, source::syntax_of(family));
  std::vector<Piece> pieces;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const source::Token& token = tokens[i];
    if (family == source::Family::python && i + 1 < tokens.size() &&
        source::are_one_python_operator(token, tokens[i + 1])) {
      ++i;
      pieces.push_back({ByteRange{token.offset, tokens[i].end()}.in(text), token.offset});
      continue;
    }
    if (token.kind != source::Token::Kind::literal) {
      const bool is_called = i + 1 < tokens.size() && tokens[i + 1].text == "(";
      const bool is_name =
          token.kind == source::Token::Kind::word && !source::is_keyword(family, token.text);
      pieces.push_back({token.text, token.offset, true, is_name && !is_called});
      continue;
    }
    for (std::size_t at = 0; at < token.text.size(); at += pieces.back().text.size()) {
      const std::string_view rest = token.text.substr(at);
      pieces.push_back({rest.substr(0, length_of_piece(rest)), token.offset + at, false});
    }
  }
  return pieces;
}

std::string_view setting_opened_by(const Piece& piece) {
  constexpr auto kSettings = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{" for while ", "in a loop's bound"},
       {" if elif ", "in a condition"},
       {" cerr cout fprintf print printf println putchar puts ", kInTheOutput},
       {" cin input scanf ", "in the input"}});
  for (const auto& [words, setting] : kSettings) {
    if (source::is_listed(piece.text, words)) return setting;
  }
  return "";
}

// Names the head of a statement, or the call, that is still open after the first `count` pieces.
std::string_view setting_after(Pieces line, std::size_t count, source::Family family) {
  std::string_view setting;
  int depth = 0;
  bool ends_with_bracket = false;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string_view text = line[i].text;
    if (!line[i].is_code) continue;
    if (const std::string_view opened = setting_opened_by(line[i]); !opened.empty()) {
      setting = opened;
      depth = 0;
      ends_with_bracket = i + 1 < line.size() && line[i + 1].text == "(" &&
                          (family != source::Family::python || !source::is_keyword(family, text));
    }
    if (text == "(" || text == "[") ++depth;
    if (text == ")" || text == "]") --depth;
    const bool ends = text == ";" || text == ":" || (text == ")" && ends_with_bracket);
    if (depth < 0 || (depth == 0 && ends)) setting = "";
  }
  return setting;
}

ByteRange range_of(Pieces pieces) {
  if (pieces.empty()) return {};
  return {pieces.front().offset, pieces.back().offset + pieces.back().text.size()};
}

std::string shape_of(Pieces pieces) {
  std::string shape;
  for (const Piece& piece : pieces) shape.append(piece.is_variable ? "\1" : piece.text) += '\2';
  return shape;
}

struct Replacement {
  Pieces removed;
  Pieces added;
};

// Splits a replacement at the longest sequence of pieces that its sides have in common.
std::vector<Replacement> split_at_common_pieces(Pieces from, Pieces to) {
  // `common[i][j]` is the length of that sequence from piece i of one side and j of the other.
  std::vector common(from.size() + 1, std::vector<int>(to.size() + 1));
  for (std::size_t i = from.size(); i-- > 0;) {
    for (std::size_t j = to.size(); j-- > 0;) {
      common[i][j] = from[i] == to[j] ? common[i + 1][j + 1] + 1
                                      : std::max(common[i + 1][j], common[i][j + 1]);
    }
  }
  std::vector<Replacement> parts;
  for (std::size_t i = 0, j = 0; i < from.size() || j < to.size(); ++i, ++j) {
    const std::size_t first_i = i;
    const std::size_t first_j = j;
    while (common[i][j] > 0 && from[i] != to[j]) ++(common[i + 1][j] >= common[i][j + 1] ? i : j);
    if (common[i][j] == 0) {
      i = from.size();
      j = to.size();
    }
    if (i == first_i && j == first_j) continue;
    parts.push_back({from.subspan(first_i, i - first_i), to.subspan(first_j, j - first_j)});
  }
  return parts;
}

std::vector<Replacement> replacements_between(Pieces from, Pieces to) {
  constexpr std::size_t kMostCompared = 64;
  constexpr std::size_t kMostParts = 3;
  while (!from.empty() && !to.empty() && from.front() == to.front()) {
    from = from.subspan(1);
    to = to.subspan(1);
  }
  while (!from.empty() && !to.empty() && from.back() == to.back()) {
    from = from.first(from.size() - 1);
    to = to.first(to.size() - 1);
  }
  if (std::max(from.size(), to.size()) > kMostCompared) return {{from, to}};
  const std::vector<Replacement> parts = split_at_common_pieces(from, to);
  return parts.size() > kMostParts ? std::vector<Replacement>{{from, to}} : parts;
}

// Where `before` stands in `after` as a line of its own.
std::size_t place_of_kept_line(const LineEdit& edit) {
  return ("\n" + edit.after + "\n").find("\n" + edit.before + "\n");
}

std::vector<Change> added_lines(const LineEdit& edit, Pieces after) {
  const std::size_t kept = place_of_kept_line(edit);
  const auto count_before = [&](std::size_t offset) {
    return static_cast<std::size_t>(std::ranges::lower_bound(after, offset, {}, &Piece::offset) -
                                    after.begin());
  };
  std::vector<Change> changes;
  for (const Pieces added :
       {after.first(count_before(kept)), after.subspan(count_before(kept + edit.before.size()))}) {
    if (!added.empty()) changes.push_back({{}, range_of(added), "\3" + shape_of(added)});
  }
  return changes;
}

}  // namespace

source::Family family_of(const Result& result, const LineEdit& edit) {
  if (edit.place.file.ends_with(".py")) return source::Family::python;
  return source::family_named(result.language).value_or(source::Family::cpp);
}

bool only_adds_lines(const LineEdit& edit) {
  return edit.after.size() > edit.before.size() && place_of_kept_line(edit) != std::string::npos;
}

std::vector<Change> changes_of(const LineEdit& edit, source::Family family) {
  const std::vector<Piece> before = pieces_of(edit.before, family);
  const std::vector<Piece> after = pieces_of(edit.after, family);
  if (only_adds_lines(edit)) return added_lines(edit, after);
  std::vector<Change> changes;
  for (const auto& [removed, added] : replacements_between(before, after)) {
    // A dropped line has the setting that it opens itself.
    const auto start = static_cast<std::size_t>(removed.data() - before.data());
    const auto opening = std::ranges::find(before, "(", &Piece::text) - before.begin();
    const std::size_t count =
        after.empty() ? std::min(before.size() - 1, static_cast<std::size_t>(opening)) : start;
    changes.push_back({range_of(removed), range_of(added),
                       shape_of(removed) + '\3' + shape_of(added),
                       setting_after(before, count, family)});
  }
  return changes;
}

}  // namespace gauntlet::render
