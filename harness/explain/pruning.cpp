#include "explain/pruning.hpp"

#include <fmt/format.h>

#include "source/code.hpp"

namespace gauntlet::explain {
namespace {

// Whether the tokens from `first` up to `end` are one comparison of sums, of three names or more.
bool compares_room(const source::Code& code, std::size_t first, std::size_t end) {
  int names = 0;
  int comparisons = 0;
  bool adds = false;
  for (std::size_t i = first; i < end; ++i) {
    if (code.is_any(i, {"&&", "||", "and", "or", "==", "!=", "["})) return false;
    names += code[i].kind == source::Token::Kind::word ? 1 : 0;
    comparisons += code.is_any(i, {"<", "<=", ">", ">="}) ? 1 : 0;
    adds |= code.is_any(i, {"+", "-"});
  }
  return adds && comparisons == 1 && names >= 3;
}

// The index of the first of these texts from `i` on that stands in no bracket, or of the bracket
// that closes around `i`.
std::size_t find_outside_brackets(const source::Code& code, std::size_t i,
                                  std::initializer_list<std::string_view> texts) {
  for (; i < code.size() && !code.is_any(i, texts) && !code.is_any(i, {")", "]", "}"}); ++i) {
    if (code.is_any(i, {"(", "[", "{"})) i = code.closing(i);
  }
  return std::min(i, code.size());
}

}  // namespace

std::vector<std::string> without_pruning(const std::string& text, source::Family family) {
  const source::Code code(text, source::syntax_of(family));
  const bool is_python = family == source::Family::python;
  std::vector<std::string> texts;
  const auto add = [&](std::size_t first, std::size_t end, const std::string& replacement) {
    if (first >= end || end >= code.size()) return;
    source::Code edited = code;
    edited.replace(first, end - 1, replacement);
    texts.push_back(edited.edited());
  };
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i].text == "if") {
      const std::size_t first = i + (is_python ? 1 : 2);
      const std::size_t end = find_outside_brackets(code, first, {":"});
      const std::size_t body = end + (code[end + 1].text == "{" ? 2 : 1);
      if (code.is_any(body, {"return", "break"}) && compares_room(code, first, end)) {
        add(first, end, "1 < 0");
      }
    } else if (code.reads(i, {"in", "range", "("})) {
      const std::size_t comma = find_outside_brackets(code, i + 3, {","});
      const std::size_t minus = find_outside_brackets(code, comma + 1, {"-", ","});
      const bool takes_a_name = code[minus + 1].kind != source::Token::Kind::number;
      if (code[comma].text == "," && code[minus].text == "-" && takes_a_name) {
        add(minus, find_outside_brackets(code, minus, {","}), "");
      }
    } else if (code.reads(i, {"for", "("}) && !is_python) {
      const std::size_t first = find_outside_brackets(code, i + 2, {";"}) + 1;
      const std::size_t end = find_outside_brackets(code, first, {";"});
      if (!compares_room(code, first, end)) continue;
      // The loop goes to the name after the comparison, whether it counts from 0 or from 1.
      const std::size_t limit = find_outside_brackets(code, first, {"<", "<="}) + 1;
      for (const char* comparison : {"<", "<="}) {
        add(first, end, fmt::format("{} {} {}", code[first].text, comparison, code[limit].text));
      }
    }
  }
  return texts;
}

}  // namespace gauntlet::explain
