#include "source/edits/text_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "source/edits/alignment.hpp"
#include "source/edits/edit_list.hpp"
#include "source/edits/formats.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

constexpr std::size_t kMostTextPieces = 400;
constexpr std::size_t kLongestNewText = 200;

// A string that is not the format of a scanf.
struct Literal {
  std::size_t statement = 0;
  std::size_t offset = 0;  // of the text between its quotes
  std::string_view text;
  char quote = '"';
  bool is_format = false;
  std::vector<FormatField> fields;

  Splice whole(std::string new_text) const { return {offset, text.size(), std::move(new_text)}; }
};

std::vector<Literal> literals_of(const Tree& tree) {
  std::vector<Literal> literals;
  for (const Phrase& phrase : tree.phrases) {
    if (tree.mentions(phrase.span, " scanf __name__ ")) continue;
    for (std::size_t i = phrase.span.first; i < phrase.span.end; ++i) {
      const std::string_view text = tree.at(i);
      if (!tree.is_string(i) || text.ends_with("\"\"\"") || text.starts_with('R')) continue;
      const std::size_t open = text.find(text.back());
      if (open + 1 >= text.size()) continue;
      Literal literal{phrase.statement, tree.tokens[i].offset + open + 1,
                      text.substr(open + 1, text.size() - open - 2), text.back(),
                      tree.is(i - 2, " printf format ") || tree.at(i + 1) == "%"};
      const bool has_braces = tree.is_python() && (open > 0 || tree.at(i + 2) == "format");
      if (literal.is_format || has_braces) literal.fields = format_fields(literal.text, has_braces);
      literals.push_back(std::move(literal));
    }
  }
  return literals;
}

std::string as_printed(std::string_view written, const Literal& literal) {
  std::string text;
  for (std::size_t i = 0; i < written.size(); ++i) {
    const bool is_pair =
        i + 1 < written.size() && (written[i] == '\\' || (literal.is_format && written[i] == '%'));
    const char c = written[is_pair ? ++i : i];
    text += is_pair && (c == 'n' || c == 't') ? (c == 'n' ? '\n' : '\t') : c;
  }
  return text;
}

std::string as_written(std::string_view printed, const Literal& literal) {
  std::string text;
  for (const char c : printed) {
    if (c == '\\' || c == literal.quote) text += '\\';
    if (c == '%' && literal.is_format) text += '%';
    if (c == '\n' || c == '\t') {
      text += c == '\n' ? "\\n" : "\\t";
    } else if (static_cast<unsigned char>(c) >= ' ') {
      text += c;
    }
  }
  return text;
}

bool is_figure(std::string_view piece) { return is_digit(piece.back()); }

class TextEditor {
 public:
  TextEditor(const Tree& tree, std::string_view actual, std::string_view expected)
      : list_(tree),
        actual_(actual),
        expected_(expected),
        printed_(pieces_of(actual, kMostTextPieces)),
        wanted_(pieces_of(expected, kMostTextPieces)),
        partners_(align(printed_, wanted_)) {}

  std::vector<Edit> find_all() {
    const std::vector<std::string> printed_lines = split_lines(actual_);
    std::vector<std::string> missing = split_lines(expected_);
    std::erase_if(missing, [&](const std::string& line) {
      return trim(line).empty() || has(printed_lines, line) || line.size() > kLongestNewText;
    });
    if (missing.size() > 3) missing.erase(missing.begin() + 2, missing.end() - 1);
    for (const Literal& literal : literals_of(list_.tree)) {
      list_.enter(literal.statement);
      follow_alignment(literal);
      for (const std::string& line : missing) copy_line(literal, line);
      match_decimals(literal);
    }
    return list_.take();
  }

 private:
  std::size_t start_in_expected(std::size_t piece) const {
    return static_cast<std::size_t>(wanted_[piece].data() - expected_.data());
  }

  // Where a place in the output lies in the answer: just after the last piece before it that lines
  // up, and just before the first one after it. The two differ where the texts do.
  std::pair<std::size_t, std::size_t> counterparts(std::size_t offset) const {
    std::pair<std::size_t, std::size_t> places{0, expected_.size()};
    for (std::size_t i = 0; i < printed_.size(); ++i) {
      if (partners_[i] == SIZE_MAX) continue;
      const std::size_t start = start_in_expected(partners_[i]);
      if (static_cast<std::size_t>(printed_[i].data() - actual_.data()) >= offset) {
        return {places.first, start};
      }
      places.first = start + printed_[i].size();
    }
    return places;
  }

  // What could stand in the answer for this text of the output, the widest first. A number that it
  // did not have is some other statement's work, so the text ends there.
  std::vector<std::string> stand_ins(const std::string& text) const {
    const std::size_t at = actual_.find(text);
    if (text.empty() || at == std::string_view::npos) return {};
    const auto [early_start, late_start] = counterparts(at);
    const auto [early_end, late_end] = counterparts(at + text.size());
    const bool has_figures = std::ranges::any_of(text, is_digit);
    std::vector<std::string> texts;
    for (const std::size_t start : {early_start, late_start}) {
      for (const std::size_t end : {late_end, early_end}) {
        if (start > end || end - start > kLongestNewText) continue;
        std::vector<std::string> parts(1);
        for (const std::string_view piece :
             pieces_of(expected_.substr(start, end - start), SIZE_MAX)) {
          if (is_figure(piece) && !has_figures) {
            parts.emplace_back();
          } else {
            parts.back() += piece;
          }
        }
        std::string part = std::ranges::max(parts, {}, &std::string::size);
        if (end == expected_.size() && part.ends_with('\n') && !text.ends_with('\n')) {
          part.pop_back();
        }
        texts.push_back(std::move(part));
      }
    }
    return texts;
  }

  void follow_alignment(const Literal& literal) {
    std::vector<Splice> all;
    std::size_t start = 0;
    for (std::size_t i = 0; i <= literal.fields.size(); ++i) {
      const bool is_last = i == literal.fields.size();
      const std::size_t end = is_last ? literal.text.size() : literal.fields[i].offset;
      const std::string old_text = as_printed(literal.text.substr(start, end - start), literal);
      const std::size_t known = all.size();
      for (const std::string& text : stand_ins(old_text)) {
        if (text == old_text) continue;
        const Splice splice{literal.offset + start, end - start, as_written(text, literal)};
        list_.add(EditKind::text, cost_of(old_text, text), {splice});
        if (all.size() == known) all.push_back(splice);
      }
      if (!is_last) start = literal.fields[i].end();
    }
    list_.add(EditKind::text, 2, std::move(all));
  }

  // A text that is much like the old one mends a slip of the pen. Another may only print the
  // answer.
  static double cost_of(std::string_view old_text, std::string_view new_text) {
    const auto letters = [](const std::string& text) {
      Pieces pieces;
      for (std::size_t i = 0; i < text.size(); ++i) {
        pieces.push_back(std::string_view(text).substr(i, 1));
      }
      return pieces;
    };
    const std::string one = lowercase(old_text.substr(0, kLongestNewText));
    const std::string other = lowercase(new_text);
    return 0.5 + 4 * (1 - likeness(letters(one), letters(other)));
  }

  // The answer's line, with the literal's fields in place of its numbers.
  void copy_line(const Literal& literal, const std::string& line) {
    std::vector<std::string> parts(1);
    for (const std::string_view piece : pieces_of(line, SIZE_MAX)) {
      if (is_figure(piece)) {
        parts.emplace_back();
      } else {
        parts.back() += as_written(piece, literal);
      }
    }
    const auto add = [&](const std::string& text) {
      const double cost = cost_of(literal.text, text) + 0.25;
      const bool ends_line = literal.text.ends_with("\\n");
      list_.add(EditKind::text, cost + (ends_line ? 0.5 : 0), {literal.whole(text)});
      list_.add(EditKind::text, cost + (ends_line ? 0 : 0.5), {literal.whole(text + "\\n")});
    };
    if (literal.fields.empty()) {
      for (const std::string& part : parts) {
        if (!trim(part).empty()) add(part);
      }
    }
    if (parts.size() > literal.fields.size() + 1) return;
    std::string text = parts[0];
    for (std::size_t i = 1; i < parts.size(); ++i) {
      text.append(literal.fields[i - 1].text) += parts[i];
    }
    add(text);
  }

  void match_decimals(const Literal& literal) {
    std::set<std::size_t> decimals;
    for (const std::string_view piece : wanted_) {
      if (is_figure(piece)) {
        decimals.insert(piece.size() - std::min(piece.find('.'), piece.size() - 1) - 1);
      }
    }
    for (const std::size_t count : decimals) {
      std::vector<Splice> all;
      for (const FormatField& field : literal.fields) {
        const std::size_t letter =
            field.text.size() - (field.text[0] == '{' ? 2 : field.letters().size());
        if (!field.text.ends_with('f') && !field.text.ends_with("f}")) continue;
        const std::size_t dot = std::min(field.text.rfind('.'), letter);
        all.push_back(
            {literal.offset + field.offset + dot, letter - dot, fmt::format(".{}", count)});
        list_.add(EditKind::format, 1.5, {all.back()});
      }
      list_.add(EditKind::format, 1.25, std::move(all));
    }
  }

  EditList list_;
  std::string_view actual_;
  std::string_view expected_;
  Pieces printed_;
  Pieces wanted_;
  std::vector<std::size_t> partners_;
};

}  // namespace

std::vector<Edit> edits_towards(const Tree& tree, std::string_view actual,
                                std::string_view expected) {
  const std::string answer = replace_all(expected, "\r\n", "\n");
  if (!is_valid_utf8(answer)) return {};
  return TextEditor(tree, actual, answer).find_all();
}

std::vector<Edit> own_text_edits(const Tree& tree) {
  constexpr std::size_t kNeighbours = 4;
  EditList list(tree);
  const std::vector<Literal> literals = literals_of(tree);
  for (std::size_t i = 0; i < literals.size(); ++i) {
    const Literal& own = literals[i];
    const std::string text(own.text);
    list.enter(own.statement);
    const std::size_t space = text.ends_with("\\n") ? 2 : (text.ends_with(' ') ? 1 : 0);
    for (const char* ending : {"", " ", "\\n"}) {
      list.add(EditKind::format, 2, {own.whole(text.substr(0, text.size() - space) + ending)});
    }
    if (text.starts_with("\\n")) list.add(EditKind::format, 2, {own.whole(text.substr(2))});
    if (!own.fields.empty()) continue;
    for (std::size_t k = i - std::min(i, kNeighbours);
         k < std::min(literals.size(), i + kNeighbours); ++k) {
      const Literal& other = literals[k];
      if (!other.fields.empty() || other.quote != own.quote || other.text == own.text) continue;
      list.add(EditKind::text, 4, {own.whole(std::string(other.text))});
      if (k == i + 1) {
        list.add(EditKind::text, 3, {own.whole(std::string(other.text)), other.whole(text)});
      }
    }
  }
  return list.take();
}

}  // namespace gauntlet::source
