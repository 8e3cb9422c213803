#include "author/verify/source_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <set>
#include <utility>

#include "source/lexer.hpp"
#include "support/text.hpp"

namespace gauntlet::author {
namespace {

using TokenSwap = std::pair<std::string_view, std::string_view>;

constexpr std::array<TokenSwap, 24> kTokenSwaps = {{
    {"<", "<="},
    {"<=", "<"},
    {">", ">="},
    {">=", ">"},
    {"==", "!="},
    {"!=", "=="},
    {"&&", "||"},
    {"||", "&&"},
    {"+", "-"},
    {"-", "+"},
    {"+=", "="},
    {"-=", "+="},
    {"|=", "="},
    {"<<", ">>"},
    {"|", "&"},
    {"true", "false"},
    {"false", "true"},
    {"break", "continue"},
    {"continue", "break"},
    {"int64_t", "int32_t"},
    {"uint64_t", "uint32_t"},
    {"int32_t", "int16_t"},
    {"uint32_t", "uint16_t"},
    {"double", "float"},
}};

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

// Goes through the tokens once, and lists the edits that each of them allows.
class EditFinder {
 public:
  explicit EditFinder(std::string_view bytes)
      : tokens_(source::tokenize(bytes, source::Syntax::c)) {
    std::erase_if(tokens_, [](const source::Token& token) {
      return token.in_directive || token.kind == source::Token::Kind::comment;
    });
    for (std::size_t i = 1; i < tokens_.size(); ++i) {
      if (tokens_[i].text == "<" && is_word(i - 1)) find_template_brackets(i);
    }
  }

  std::vector<SourceEdit> find_all() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (starts_statement(i)) drop_statement(i);
      swap_token(i);
      shift_number(i);
      narrow_integer(i);
      track_brackets(i);
    }
    return std::move(edits_);
  }

 private:
  // The text is empty past either end, so that `text(i - 1)` needs no check.
  std::string_view text(std::size_t i) const { return i < tokens_.size() ? tokens_[i].text : ""; }
  bool is_word(std::size_t i) const {
    return i < tokens_.size() && tokens_[i].kind == source::Token::Kind::word;
  }

  // Records the brackets of the template arguments that open at `first`, if that is what they are.
  // Very long arguments are taken for comparisons, which keeps the search linear.
  void find_template_brackets(std::size_t first) {
    constexpr std::size_t kLongestArguments = 64;
    std::set<std::size_t> brackets;
    int depth = 0;
    int parentheses = 0;
    for (std::size_t i = first; i < first + kLongestArguments; ++i) {
      parentheses += static_cast<int>(text(i) == "(") - static_cast<int>(text(i) == ")");
      if (parentheses < 0 || is_one_of(text(i), {";", "{", "&&", "||", "?"})) return;
      if (parentheses > 0 || !is_one_of(text(i), {"<", ">", ">>"})) continue;
      brackets.insert(i);
      depth += text(i) == "<" ? 1 : -static_cast<int>(text(i).size());
      if (depth == 0) template_brackets_.merge(brackets);
      if (depth <= 0) return;
    }
  }

  void replace(std::size_t first, std::size_t last, std::string_view replacement) {
    const std::size_t offset = tokens_[first].offset;
    edits_.push_back({offset, tokens_[last].end() - offset, std::string(replacement)});
  }

  void swap_token(std::size_t i) {
    if (template_brackets_.contains(i) || text(i - 1) == "operator") return;
    if (text(i) == "<<" && in_stream_statement_) return;
    for (const auto& [from, to] : kTokenSwaps) {
      if (text(i) == from) replace(i, i, to);
    }
  }

  void shift_number(std::size_t i) {
    if (tokens_[i].kind != source::Token::Kind::number) return;
    const std::string_view digits = text(i).substr(0, text(i).find_last_not_of("uUlL") + 1);
    const std::string_view suffix = text(i).substr(digits.size());
    const std::optional<std::int64_t> value = parse_integer(digits);
    const bool octal = digits.size() > 1 && digits[0] == '0';
    if (!value || octal || *value == INT64_MAX) return;
    replace(i, i, fmt::format("{}{}", *value + 1, suffix));
    if (*value > 0) replace(i, i, fmt::format("{}{}", *value - 1, suffix));
    if (suffix.size() > 1) replace(i, i, digits);
  }

  void narrow_integer(std::size_t i) {
    if (is_one_of(text(i - 1), {"long", "short"})) return;
    if (text(i) == "long" && text(i + 1) != "double") {
      std::size_t last = i;
      while (is_one_of(text(last + 1), {"long", "int"})) ++last;
      replace(i, last, "int");
    }
    // A loop counter or parameter nearly always fits 16 bits, and each mutant that survives
    // costs a search.
    if (text(i) == "int" && text(i + 1) != "main" && open_parentheses_.empty()) {
      replace(i, i, "short");
    }
  }

  bool starts_statement(std::size_t i) const {
    if (!open_parentheses_.empty() || i == 0) return false;
    return is_one_of(text(i - 1), {";", "{", "}", "else", "do"}) || i == after_condition_;
  }

  // A declaration is a type and then a name: `int x`, `std::vector<int> v`, `const auto& x`, `Node*
  // next`.
  bool is_declaration(std::size_t i) const {
    if (!is_word(i)) return !is_one_of(text(i), {"++", "--", "*", "("});
    while (text(i + 1) == "::") i += 2;
    if (template_brackets_.contains(i + 1)) return true;
    return is_word(i + 1) || is_one_of(text(i + 1), {"&", "*", ":"});
  }

  void drop_statement(std::size_t first) {
    if (is_one_of(text(first), {"if", "for", "while", "do", "else", "switch", "return"})) {
      if (text(first) != "return" || text(first + 1) != ";") return;
    } else if (is_declaration(first)) {
      return;
    }
    int depth = 0;
    for (std::size_t i = first; i < tokens_.size() && depth >= 0; ++i) {
      if (depth == 0 && is_one_of(text(i), {"{", "}"})) return;
      if (depth == 0 && text(i) == ";") return replace(first, i, ";");
      depth += static_cast<int>(text(i) == "(") - static_cast<int>(text(i) == ")");
    }
  }

  void track_brackets(std::size_t i) {
    if (is_one_of(text(i), {"cout", "cerr", ";"})) in_stream_statement_ = text(i) != ";";
    if (text(i) == "(") open_parentheses_.push_back(i);
    if (text(i) != ")" || open_parentheses_.empty()) return;
    if (is_one_of(text(open_parentheses_.back() - 1), {"if", "for", "while"})) {
      after_condition_ = i + 1;
    }
    open_parentheses_.pop_back();
  }

  std::vector<source::Token> tokens_;
  std::set<std::size_t> template_brackets_;  // each < and > that is no comparison
  std::vector<SourceEdit> edits_;
  std::vector<std::size_t> open_parentheses_;
  std::size_t after_condition_ = 0;
  bool in_stream_statement_ = false;
};

std::string line_from(std::string_view source, std::size_t start) {
  return std::string(trim(source.substr(start, source.find('\n', start) - start)));
}

}  // namespace

std::vector<SourceEdit> source_edits(std::string_view source) {
  return EditFinder(source).find_all();
}

std::string edited(std::string_view source, const SourceEdit& edit) {
  return std::string(source).replace(edit.offset, edit.length, edit.replacement);
}

SourceChange describe_edit(std::string_view source, const SourceEdit& edit) {
  const std::string_view earlier = source.substr(0, edit.offset);
  const std::size_t line_start = earlier.rfind('\n') + 1;  // npos + 1 is 0
  const std::string_view old_text = source.substr(edit.offset, edit.length);
  return {.line = 1 + static_cast<int>(std::ranges::count(earlier, '\n')),
          .column = 1 + static_cast<int>(edit.offset - line_start),
          .description = edit.replacement == ";"
                             ? fmt::format("`{}` is dropped", line_from(old_text, 0))
                             : fmt::format("`{}` becomes `{}`", old_text, edit.replacement),
          .before = line_from(source, line_start),
          .after = line_from(edited(source, edit), line_start)};
}

}  // namespace gauntlet::author
