#include "source/lexer.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "source/keywords.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

// Longer ones come first.
constexpr std::string_view kOperators[] = {
    "<<=", ">>=", "<=>", "...", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
    "++",  "--",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "->", "::"};

bool is_word_byte(char c) {
  const char lower = static_cast<char>(c | 0x20);
  return is_digit(c) || (lower >= 'a' && lower <= 'z') || c == '_' || c == '$' || (c & 0x80) != 0;
}

// Follows #if, #ifdef, #else and #endif through one file. It decides `#if 0`, `#if 1`, and `#ifdef`
// of a name that is defined in the file or that the compiler cannot have defined. The branches of
// any other condition may be compiled.
class Conditionals {
 public:
  Compiled compiled() const { return open_.empty() ? Compiled::always : open_.back().with_outer; }

  // `line` is a whole directive, from its # on.
  void follow(std::span<const Token> line) {
    std::vector<std::string_view> words;
    for (const Token& token : line) {
      if (token.kind != Token::Kind::comment) words.push_back(token.text);
    }
    const bool has_one_operand = words.size() == 3;
    words.resize(3);
    const std::string_view name = words[1];
    if (name == "define" && compiled() != Compiled::never) defined_.insert(words[2]);
    if (name == "undef" && compiled() != Compiled::never) defined_.erase(words[2]);
    if (name == "if") open(has_one_operand ? truth_of(words[2]) : Compiled::maybe);
    if (name == "ifdef") open(is_defined(words[2]));
    if (name == "ifndef") open(opposite(is_defined(words[2])));
    if (open_.empty() || (name != "else" && name != "elif" && name != "endif")) return;
    const Compiled rest = opposite(open_.back().own);
    open_.pop_back();
    if (name != "endif") open(name == "else" ? rest : std::min(rest, Compiled::maybe));
  }

 private:
  struct Branch {
    Compiled own;         // by its own condition
    Compiled with_outer;  // by the conditions around it as well
  };

  static Compiled opposite(Compiled value) {
    if (value == Compiled::maybe) return value;
    return value == Compiled::never ? Compiled::always : Compiled::never;
  }

  static Compiled truth_of(std::string_view operand) {
    if (operand == "0") return Compiled::never;
    return operand == "1" ? Compiled::always : Compiled::maybe;
  }

  Compiled is_defined(std::string_view name) const {
    if (defined_.contains(name)) return Compiled::always;
    if (name == "_MSC_VER" || name == "_DEBUG" || contains(name, "WIN")) return Compiled::never;
    return name.starts_with("_") ? Compiled::maybe : Compiled::never;
  }

  void open(Compiled branch) { open_.push_back({branch, std::min(branch, compiled())}); }

  std::set<std::string_view> defined_ = {"ONLINE_JUDGE"};
  std::vector<Branch> open_;
};

// Reads a source once, from its start to its end.
class Scanner {
 public:
  Scanner(std::string_view source, Syntax syntax) : source_(source), syntax_(syntax) {}

  std::vector<Token> scan() {
    at_ = source_.size() - without_bom(source_).size();

    for (int line = 1; at_ < source_.size();) {
      const std::size_t start = at_;
      const std::optional<Token::Kind> kind = scan_one();
      const std::string_view text = source_.substr(start, at_ - start);
      if (kind) {
        tokens_.push_back(
            {*kind, text, start, line, directive_.has_value(), conditionals_.compiled()});
      }
      line += static_cast<int>(std::ranges::count(text, '\n'));
    }
    return std::move(tokens_);
  }

 private:
  bool sees(std::string_view text) const { return source_.substr(at_).starts_with(text); }
  bool sees_line_end() const { return source_[at_] == '\n' || source_[at_] == '\r'; }
  bool sees_digit(std::size_t at) const { return at < source_.size() && is_digit(source_[at]); }

  void skip_past(std::string_view end, std::size_t from) {
    const std::size_t found = source_.find(end, from);
    at_ = found == std::string_view::npos ? source_.size() : found + end.size();
  }

  bool skip_continuation() {
    const bool continues = source_[at_] == '\\' && (sees("\\\n") || sees("\\\r\n"));
    if (continues) skip_past("\n", at_);
    return continues;
  }

  bool skip_comment() {
    // In Pascal, {$…} is a directive and no comment.
    if (syntax_ == Syntax::pascal && ((sees("{") && !sees("{$")) || sees("(*"))) {
      skip_past(sees("{") ? "}" : "*)", at_ + 1);
      return true;
    }
    if ((syntax_ == Syntax::c || syntax_ == Syntax::java) && sees("/*")) {
      skip_past("*/", at_ + 2);
      return true;
    }
    if (!sees(syntax_ == Syntax::python ? "#" : "//")) return false;
    while (at_ < source_.size() && !sees_line_end()) {
      if (syntax_ != Syntax::c || sees_half_a_character() || !skip_continuation()) ++at_;
    }
    return true;
  }

  // In Shift-JIS, Big5 and GBK, the second byte of a character may be that of a backslash.
  bool sees_half_a_character() {
    if (source_[at_] != '\\' || (source_[at_ - 1] & 0x80) == 0) return false;
    if (!is_utf8_) is_utf8_ = is_valid_utf8(source_);
    return !*is_utf8_;
  }

  // A literal that is never closed ends with its line.
  void skip_quoted() {
    const std::string triple(3, source_[at_]);
    const bool has_triples = syntax_ == Syntax::java || syntax_ == Syntax::python;
    const std::string quote = has_triples && sees(triple) ? triple : triple.substr(2);
    at_ += quote.size();
    while (at_ < source_.size() && !sees(quote)) {
      if (quote != triple && sees("\n")) return;
      const bool escapes = syntax_ != Syntax::pascal && sees("\\");
      if (!escapes || !skip_continuation()) at_ = std::min(at_ + (escapes ? 2 : 1), source_.size());
    }
    at_ = std::min(at_ + quote.size(), source_.size());
  }

  // In C++, a quote within a number separates digits: 1'000.
  void skip_number() {
    for (++at_; at_ < source_.size(); ++at_) {
      const bool is_sign = (sees("+") || sees("-")) && contains("eEpP", source_.substr(at_ - 1, 1));
      const bool is_separator = sees(".") || (sees("'") && syntax_ == Syntax::c);
      if (!is_word_byte(source_[at_]) && !is_sign && !is_separator) return;
    }
  }

  // A word may turn out to be the start of a raw string of C++: R"x(…)x".
  Token::Kind scan_word() {
    const std::size_t start = at_;
    while (at_ < source_.size() && is_word_byte(source_[at_])) ++at_;
    const std::string_view word = source_.substr(start, at_ - start);
    const bool raw = word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R";
    if (syntax_ != Syntax::c || !raw || !sees("\"")) return Token::Kind::word;
    const std::string_view opening = source_.substr(at_ + 1, 17);
    skip_past(")" + std::string(opening.substr(0, opening.find('('))) + "\"", at_);
    return Token::Kind::literal;
  }

  bool skip_header() {
    if (!directive_ || tokens_.back().text != "include" || !(sees("<") || sees("\""))) return false;
    const std::size_t end = source_.find_first_of(sees("<") ? ">\n" : "\"\n", at_ + 1);
    if (end == std::string_view::npos || source_[end] == '\n') return false;
    at_ = end + 1;
    return true;
  }

  // Moves past one token, or past white space, for which it returns nothing.
  std::optional<Token::Kind> scan_one() {
    const char c = source_[at_];
    if (is_space(c)) {
      if (directive_ && sees_line_end()) {
        conditionals_.follow(std::span(tokens_).subspan(*directive_));
        directive_.reset();
      }
      ++at_;
      return std::nullopt;
    }
    if (is_word_byte(c) && !is_digit(c)) return scan_word();
    if (skip_continuation()) return std::nullopt;
    if (skip_comment()) return Token::Kind::comment;
    if (skip_header()) return Token::Kind::header;
    if (is_digit(c) || (c == '.' && sees_digit(at_ + 1))) {
      skip_number();
      return Token::Kind::number;
    }

    if (c == '"' || c == '\'') {
      skip_quoted();
      return Token::Kind::literal;
    }
    if (syntax_ == Syntax::c && c == '#' && !directive_) directive_ = tokens_.size();
    // Most symbols are brackets and separators, which start no longer operator.
    const auto operators =
        std::span(kOperators).first(contains("(){}[];,", {&c, 1}) ? 0 : std::size(kOperators));
    const auto found = std::ranges::find_if(
        operators, [&](std::string_view text) { return text[0] == c && sees(text); });
    at_ += found == operators.end() ? 1 : found->size();
    return Token::Kind::symbol;
  }

  std::string_view source_;
  Syntax syntax_;
  std::size_t at_ = 0;
  std::vector<Token> tokens_;
  std::optional<std::size_t> directive_;  // within a directive, the index of its #
  Conditionals conditionals_;
  std::optional<bool> is_utf8_;  // found out when it is first needed
};

}  // namespace

std::vector<Token> tokenize(std::string_view source, Syntax syntax) {
  return Scanner(source, syntax).scan();
}

bool are_one_python_operator(const Token& first, const Token& second) {
  return first.kind == Token::Kind::symbol && first.end() == second.offset &&
         is_listed(std::string(first.text).append(second.text), " // //= ** **= := ");
}

}  // namespace gauntlet::source
