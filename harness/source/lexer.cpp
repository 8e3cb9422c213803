#include "source/lexer.hpp"

#include <optional>
#include <set>

#include "support/text.hpp"

namespace gauntlet::source {
namespace {

bool is_word_byte(char c) {
  const char lower = static_cast<char>(c | 0x20);
  return is_digit(c) || (lower >= 'a' && lower <= 'z') || c == '_' || c == '$' || (c & 0x80) != 0;
}

class Scanner {
 public:
  Scanner(std::string_view source, Syntax syntax) : source_(source), syntax_(syntax) {}

  std::vector<Lexeme> scan() {
    at_ = source_.size() - without_bom(source_).size();
    while (at_ < source_.size()) {
      const std::size_t start = at_;
      if (const auto kind = scan_one()) {
        lexemes_.push_back(
            {*kind, source_.substr(start, at_ - start), start, line_, in_directive_});
      }
      const std::string_view passed = source_.substr(start, at_ - start);
      line_ += static_cast<int>(std::count(passed.begin(), passed.end(), '\n'));
    }
    return std::move(lexemes_);
  }

 private:
  bool sees(std::string_view text) const { return source_.substr(at_).starts_with(text); }

  void skip_past(std::string_view end, std::size_t from) {
    const std::size_t found = source_.find(end, from);
    at_ = found == std::string_view::npos ? source_.size() : found + end.size();
  }

  bool skip_continuation() {
    const bool continues = sees("\\\n") || sees("\\\r\n");
    if (continues) skip_past("\n", at_);
    return continues;
  }

  bool skip_comment() {
    if (syntax_ != Syntax::python && sees("/*")) {
      skip_past("*/", at_ + 2);
      return true;
    }
    if (!sees(syntax_ == Syntax::python ? "#" : "//")) return false;
    while (at_ < source_.size() && !sees("\n")) {
      if (syntax_ != Syntax::c || !skip_continuation()) ++at_;
    }
    return true;
  }

  // One that is never closed ends with its line.
  void skip_quoted() {
    const std::string triple(3, source_[at_]);
    const std::string quote = syntax_ != Syntax::c && sees(triple) ? triple : triple.substr(2);
    at_ += quote.size();
    while (at_ < source_.size() && !sees(quote)) {
      if (quote != triple && sees("\n")) return;
      if (!skip_continuation()) at_ = std::min(at_ + (sees("\\") ? 2 : 1), source_.size());
    }
    at_ = std::min(at_ + quote.size(), source_.size());
  }

  Lexeme::Kind scan_word() {
    const std::size_t start = at_;
    const bool number = is_digit(source_[at_]);
    // In 1'000 the quote opens no literal.
    while (at_ < source_.size() && (is_word_byte(source_[at_]) || (number && sees("'")))) ++at_;
    const std::string_view word = source_.substr(start, at_ - start);
    const bool raw = word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R";
    if (syntax_ != Syntax::c || !raw || !sees("\"")) return Lexeme::Kind::word;
    const std::string_view opening = source_.substr(at_ + 1, 17);
    skip_past(")" + std::string(opening.substr(0, opening.find('('))) + "\"", at_);
    return Lexeme::Kind::literal;
  }

  bool scan_header() {
    if (!in_directive_ || lexemes_.back().text != "include" || !(sees("<") || sees("\""))) {
      return false;
    }
    const std::size_t end = source_.find_first_of(sees("<") ? ">\n" : "\"\n", at_ + 1);
    if (end == std::string_view::npos || source_[end] == '\n') return false;
    at_ = end + 1;
    return true;
  }

  std::optional<Lexeme::Kind> scan_one() {
    if (skip_continuation() || skip_comment()) return std::nullopt;
    const char c = source_[at_];
    if (is_space(c)) {
      in_directive_ &= c != '\n';
      ++at_;
      return std::nullopt;
    }
    if (scan_header()) return Lexeme::Kind::header;
    if (is_word_byte(c)) return scan_word();
    if (c == '"' || c == '\'') {
      skip_quoted();
      return Lexeme::Kind::literal;
    }
    in_directive_ |= syntax_ == Syntax::c && c == '#';
    ++at_;
    return Lexeme::Kind::symbol;
  }

  std::string_view source_;
  Syntax syntax_;
  std::size_t at_ = 0;
  int line_ = 1;
  bool in_directive_ = false;
  std::vector<Lexeme> lexemes_;
};

// Follows #if and its kin. Where a condition is not plain, all of its branches count as live.
class Conditionals {
 public:
  bool is_live() const { return dead_ == 0; }

  void follow(std::string_view directive, std::string_view operand) {
    if (directive == "define" && is_live()) defined_.insert(operand);
    if (directive == "undef" && is_live()) defined_.erase(operand);
    if (directive == "if") open(operand == "0" ? std::optional(false) : std::nullopt);
    if (directive == "ifdef" || directive == "ifndef") {
      const auto known = is_defined(operand);
      open(known ? std::optional(*known == (directive == "ifdef")) : std::nullopt);
    }
    if (open_.empty() || (directive != "else" && directive != "elif" && directive != "endif")) {
      return;
    }
    const std::optional<bool> before = open_.back();
    open_.pop_back();
    if (before == false) --dead_;
    if (directive != "endif") open(before == true ? std::optional(false) : std::nullopt);
  }

 private:
  std::optional<bool> is_defined(std::string_view name) const {
    if (defined_.contains(name)) return true;
    if (name == "_MSC_VER" || name == "_DEBUG" || contains(name, "WIN")) return false;
    return name.starts_with("_") ? std::nullopt : std::optional(false);
  }

  void open(std::optional<bool> taken) {
    open_.push_back(taken);
    if (taken == false) ++dead_;
  }

  std::set<std::string_view> defined_ = {"ONLINE_JUDGE"};
  std::vector<std::optional<bool>> open_;
  int dead_ = 0;
};

std::vector<Lexeme> live_lexemes(const std::vector<Lexeme>& all) {
  std::vector<Lexeme> live;
  Conditionals conditionals;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const bool opens_line = i == 0 || all[i - 1].line != all[i].line;
    if (all[i].text == "#" && opens_line && i + 1 < all.size()) {
      conditionals.follow(all[i + 1].text, i + 2 < all.size() ? all[i + 2].text : "");
    }
    if (conditionals.is_live()) live.push_back(all[i]);
  }
  return live;
}

}  // namespace

Code::Code(std::string_view source, Syntax syntax)
    : source_(source), lexemes_(Scanner(source, syntax).scan()) {
  if (syntax == Syntax::c) lexemes_ = live_lexemes(lexemes_);
}

const Lexeme& Code::operator[](std::size_t index) const {
  static constexpr Lexeme kNothing;
  return index < lexemes_.size() ? lexemes_[index] : kNothing;
}

bool Code::reads(std::size_t index, std::initializer_list<std::string_view> texts) const {
  return std::all_of(texts.begin(), texts.end(),
                     [&](std::string_view text) { return (*this)[index++].text == text; });
}

bool Code::has(std::initializer_list<std::string_view> texts) const {
  for (std::size_t i = 0; i < size(); ++i) {
    if (reads(i, texts)) return true;
  }
  return false;
}

std::size_t Code::closing(std::size_t index) const {
  for (int depth = 0; index < size(); ++index) {
    if (lexemes_[index].kind != Lexeme::Kind::symbol) continue;
    if (contains("([{", lexemes_[index].text)) ++depth;
    if (contains(")]}", lexemes_[index].text) && --depth <= 0) return index;
  }
  return size();
}

void Code::replace(std::size_t first, std::size_t last, const std::string& text) {
  const Lexeme& from = lexemes_.at(first);
  const Lexeme& to = lexemes_.at(last);
  Edit edit{to.offset + to.text.size(), text};
  for (int line = from.line; line < to.line; ++line) edit.text += from.in_directive ? "\\\n" : "\n";
  edits_[from.offset] = std::move(edit);
}

std::string Code::edited() const {
  std::string text;
  std::size_t copied = 0;
  for (const auto& [offset, edit] : edits_) {
    if (offset < copied) continue;
    text.append(source_.substr(copied, offset - copied)).append(edit.text);
    copied = edit.end;
  }
  return text.append(source_.substr(copied));
}

}  // namespace gauntlet::source
