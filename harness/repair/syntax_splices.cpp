#include "repair/syntax_splices.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "repair/oddities.hpp"
#include "source/code.hpp"
#include "source/keywords.hpp"
#include "support/edit_distance.hpp"
#include "support/text.hpp"

namespace gauntlet::repair {
namespace {

// Names that programs use without declaring them.
constexpr const char* kCLibraryNames =
    "main printf scanf getchar putchar puts fgets strlen strcmp strcpy malloc sqrt NULL include "
    "define cin cout endl std string vector size push_back";
constexpr const char* kJavaLibraryNames =
    "main System out println print printf String Scanner Integer Math nextInt nextLine length";

constexpr const char* kPythonLibraryNames =
    "print input int float str len range list tuple set map sum min max abs sorted enumerate split "
    "append";

// One letter may be wrong in a short word, and two in a longer one.
bool may_be_misspelt(std::string word, std::string name) {
  if (word == name) return false;
  const std::size_t apart = edit_distance(word, name);
  if (apart != 2) return apart == 1;
  std::ranges::sort(word);
  std::ranges::sort(name);
  return word == name || std::min(word.size(), name.size()) > 4;
}

// Lists the edits of one file that are worth weighing.
class SpliceList {
 public:
  SpliceList(std::string_view text, source::Syntax syntax, compile::Message error)
      : text_(text), syntax_(syntax), code_(text, syntax), error_(std::move(error)) {
    if (contains(error_.text, "expected")) {
      const std::string wanted = error_.text.substr(0, error_.text.find(" before "));
      expected_ = compile::Message{.text = wanted}.quoted();
    }
  }

  std::vector<SyntaxSplice> all() {
    const Oddities oddities = oddities_of(text_, syntax_);
    const std::set<int> lines = suspected_lines(oddities);
    for (std::size_t i = 0; i < code_.size(); ++i) {
      if (oddities.open_braces != 0 && !is_python()) add_brace_edits(i, oddities.open_braces);
      if (!lines.contains(code_[i].line)) continue;
      add_punctuation(i);
      if (is_unclosed(code_[i])) add_quotes(code_[i]);
      if (is_python() && code_[i - 1].line != code_[i].line) add_indents(i);
    }
    add_spellings();
    return std::move(splices_);
  }

 private:
  void add(std::size_t offset, std::size_t length, std::string text, double cost) {
    splices_.push_back({{offset, length, std::move(text)}, cost});
  }

  using Kind = source::Token::Kind;

  bool is_python() const { return syntax_ == source::Syntax::python; }
  int error_line() const { return static_cast<int>(error_.place.line); }

  // The line of the error, the line of code before it, and the odd lines nearest to it.
  std::set<int> suspected_lines(const Oddities& oddities) const {
    int before = 0;
    for (const source::Token& token : code_) {
      if (token.line < error_line()) before = token.line;
    }
    std::vector<int> odd = oddities.lines;
    std::ranges::stable_sort(odd, {}, [&](int line) { return std::abs(line - error_line()); });
    std::set<int> lines = {before, error_line()};
    for (const int line : odd) {
      if (lines.size() < 4) lines.insert(line);
    }
    return lines;
  }

  // How far the gap before token `i` is from where the compiler stopped, from 0 to 1.
  double distance_to(std::size_t i) const {
    double least = 1;
    for (const auto& [line, offset] : {std::pair(code_[i - 1].line, code_[i - 1].end()),
                                       std::pair(code_[i].line, code_[i].offset)}) {
      if (line != error_line()) continue;
      const std::size_t start = line_start(text_, offset);
      const int column = width_of(text_.substr(start, offset - start), 8) + 1;
      const int apart = std::abs(column - static_cast<int>(error_.place.column));
      least = std::min(least, error_.place.column == 0 ? 0.3 : 0.5 * apart / (apart + 4));
    }
    return least;
  }

  void add_punctuation(std::size_t i) {
    const source::Token& token = code_[i];
    const bool is_doubled = token.text == code_[i - 1].text;
    if (token.kind == Kind::symbol && source::is_listed(token.text, " ; , : ( ) [ ] { } . \\ ")) {
      add(token.offset, 1, "", is_doubled ? 0.2 : distance_to(i) + 1.2);
    }
    for (const auto& [from, to] : {std::pair(",", ";"),
                                   {";", ","},
                                   {":", ";"},
                                   {";", ":"},
                                   {"::", ":"},
                                   {"<<", ">>"},
                                   {">>", "<<"},
                                   {".", ","},
                                   {"]", ")"},
                                   {")", "]"},
                                   {"}", ")"},
                                   {"=", "=="}}) {
      if (token.text != from) continue;
      add(token.offset, token.text.size(), to, distance_to(i) + 1.1);
    }
    if (token.in_directive || is_unclosed(token)) return;
    for (const char added : std::string_view(is_python() ? ":,)]}([" : ";,)]}([:")) {
      const bool opens = added == '(' || added == '[';
      if (opens && code_[i + 1].line != token.line) continue;
      add(opens ? code_[i + 1].offset : token.end(), 0, std::string(1, added),
          cost_of_adding(added, i));
    }
  }

  double cost_of_adding(char added, std::size_t after) const {
    const std::size_t next = after + 1;
    const bool is_expected = has(expected_, std::string(1, added));
    const bool ends_line = code_[next].line != code_[after].line;
    const double cost = distance_to(next) + (is_expected ? 0.4 : 0.9);
    const double lateness = static_cast<double>(after) * 1e-5;
    if (added == '(' || added == '[') {
      const bool is_usual = code_.is_any(after, {"if", "while", "for"}) && added == '(';
      if (is_usual) return 0.4;
      if (!code_.is_any(next, {")", "]"})) return cost + 0.2;
      // An empty pair is a call without arguments, or the type of an array.
      const bool follows_name = code_[after].kind == Kind::word || code_[after].text == "]";
      return follows_name && code_[after - 1].text != "(" ? 0.6 : cost + 0.8;
    }
    // An index is mostly short, and a call mostly lasts to the end of its statement.
    if (added == ']' && code_.is_any(next, {"[", "=", "==", "!=", "<", ">", "<=", ">=", "not"})) {
      return 0.3 + lateness;
    }
    if (added == ')' || added == ']' || added == '}') {
      const bool is_last = ends_line || code_.is_any(next, {";", "{", ":", ")", "]"});
      return cost + (is_last ? 0 : 0.3) - lateness;
    }
    if (added == ':' && !is_python() && !is_expected) return cost + 1;
    const bool is_spaced = code_[next].offset != code_[after].end();
    return cost + (is_spaced ? 0 : 0.3) + (ends_line == (added == ',') ? 0.1 : -0.3);
  }

  // The compiler notices a missing or stray brace far away, so every line is a candidate.
  void add_brace_edits(std::size_t i, int open_braces) {
    const source::Token& token = code_[i];
    const std::string missing = open_braces > 0 ? "}" : "{";
    if (token.text == (open_braces > 0 ? "{" : "}")) {
      add(token.offset, 1, "", code_[i - 1].text == token.text ? -0.5 : 1);
    }
    const bool fits = open_braces > 0
                          ? code_.is_any(i, {";", "}", "{"})
                          : token.kind == Kind::word || code_.is_any(i, {")", "=", ":"});
    if (!fits || token.in_directive) return;
    if (code_[i + 1].line == token.line) {
      if (token.text == ")" || code_[i + 1].text == "else") {
        add(token.end(), 0, " " + missing, 0.9);
      }
      return;
    }
    add(token.end(), 0, " " + missing, 0.8);
    // A line of nothing but spaces may be where the brace stood.
    const std::size_t gap_end = i + 1 < code_.size() ? code_[i + 1].offset : text_.size();
    for (std::size_t at = text_.find('\n', token.end()); at < gap_end;) {
      const std::size_t end = std::min(text_.find_first_not_of(" \t", at + 1), text_.size());
      if (end == text_.size() || is_space(text_[end])) add(end, 0, missing, 0.6);
      at = text_.find('\n', end);
    }
  }

  // The lexer pairs quotes from the left, so the missing one may be anywhere in the line.
  void add_quotes(const source::Token& token) {
    const char quote = token.text.front();
    const std::size_t end = std::min(text_.find_first_of("\r\n", token.offset), text_.size());
    const std::size_t start = line_start(text_, token.offset);
    for (std::size_t at = start + 1; at <= end; ++at) {
      const std::string_view before = trim(text_.substr(start, at - start));
      const std::string_view after = trim(text_.substr(at, end - at));
      const bool may_open = !before.empty() && contains("(,=<+[", before.substr(before.size() - 1));
      const bool may_close = contains("),;<+:].%", after.substr(0, 1));
      const double lateness = static_cast<double>(at - start) / 1000;
      // Of the spaces between the quote and its neighbour, usual style has one outside.
      const bool is_tight = may_open ? after.data() != text_.data() + at && before.back() != '('
                                     : after.data() == text_.data() + at && after.starts_with('<');
      if ((may_open || may_close) && !after.starts_with(quote)) {
        add(at, 0, std::string(1, quote), (is_tight ? 0.8 : 0.5) + lateness);
      }
      if (text_[at - 1] != '"' && text_[at - 1] != '\'') continue;
      add(at - 1, 1, "", at < end && text_[at] == text_[at - 1] ? 0.3 : 1);
      if (text_[at - 1] != quote) add(at - 1, 1, std::string(1, quote), 0.4);
    }
  }

  std::string_view indent_before(std::size_t i) const {
    const std::string_view line = text_.substr(line_start(text_, code_[i].offset));
    return line.substr(0, line.find_first_not_of(" \t"));
  }

  void add_indents(std::size_t i) {
    std::set<std::string> indents;
    for (std::size_t other = 0; other < code_.size(); ++other) {
      if (code_[other - 1].line != code_[other].line) indents.emplace(indent_before(other));
    }
    if (code_[i - 1].text == ":") indents.insert(std::string(indent_before(i - 1)) + "    ");
    const std::string_view own = indent_before(i);
    for (const std::string& indent : indents) {
      const int apart = std::abs(width_of(indent, 8) - width_of(own, 8));
      const double cost = (error_.says_any({"ndent", "TabError"}) ? 0 : 2) + apart / 50.0;
      add(line_start(text_, code_[i].offset), own.size(), indent,
          cost + (code_[i].line == error_line() ? 0 : 0.5));
    }
  }

  // The keywords and the names of the library.
  std::vector<std::string> given_names() const {
    using source::Family;
    const bool is_java = syntax_ == source::Syntax::java;
    const Family family = is_python() ? Family::python : (is_java ? Family::java : Family::cpp);
    const char* const library =
        is_python() ? kPythonLibraryNames : (is_java ? kJavaLibraryNames : kCLibraryNames);
    return split_words(join(source::keywords_of(family), " ") + " " + library);
  }

  void add_spellings() {
    std::map<std::string, int> uses;
    for (const source::Token& token : code_) {
      if (token.kind == Kind::word) ++uses[std::string(token.text)];
    }
    const std::vector<std::string> given = given_names();
    std::vector<std::string> names = given;
    for (const auto& use : uses) names.push_back(use.first);
    const bool is_about_a_name = error_.says_any(
        {"declared", "undefined", "find symbol", "not exist", "type", "member", "directive"});
    const std::vector<std::string> blamed =
        is_about_a_name ? error_.quoted() : std::vector<std::string>();
    for (const source::Token& token : code_) {
      const std::string word(token.text);
      if (token.kind != Kind::word || has(given, word) || uses[word] > 2) continue;
      const bool is_there = token.line == error_line() || has(blamed, word);
      if (is_there && uses[word] == 1) add_splits(token, names);
      for (const std::string& name : names) {
        // The misspelt word may be the declaration of the name that the compiler does not know.
        const bool declares = is_about_a_name && is_unknown_name(name, blamed);
        if ((!is_there && !declares) || !may_be_misspelt(word, name)) continue;
        const bool is_blamed = has(blamed, word) || (declares && !blamed.empty());
        const double unlikeness = 3.0 * static_cast<double>(edit_distance(word, name)) /
                                  static_cast<double>(word.size() + name.size());
        const double cost = uses[word] - (is_blamed ? 3 : (is_about_a_name ? 2 : 1));
        add(token.offset, word.size(), name, cost + unlikeness + (uses.contains(name) ? 0 : 0.2));
      }
    }
  }

  // Where the missing token stood between two words, they have become one: `rangen)`.
  void add_splits(const source::Token& token, const std::vector<std::string>& names) {
    for (std::size_t at = 1; at < token.text.size(); ++at) {
      const std::string_view rest = token.text.substr(at);
      if (!has(names, token.text.substr(0, at)) || (!has(names, rest) && !parse_integer(rest))) {
        continue;
      }
      for (const char* added : {"(", "[", ",", ";"}) {
        add(token.offset + at, 0, added, -2);
      }
    }
  }

  // javac does not quote the name, so any word of the error's line may be meant.
  bool is_unknown_name(const std::string& name, const std::vector<std::string>& blamed) const {
    if (!blamed.empty()) return blamed.front() == name;
    return name.size() > 2 && std::ranges::any_of(code_, [&](const source::Token& token) {
             return token.line == error_line() && token.text == name;
           });
  }

  std::string_view text_;
  source::Syntax syntax_;
  source::Code code_;
  compile::Message error_;
  std::vector<std::string> expected_;  // the tokens that the compiler says it wants
  std::vector<SyntaxSplice> splices_;
};

}  // namespace

std::vector<SyntaxSplice> syntax_splices(std::string_view text, source::Syntax syntax,
                                         const compile::Message& error) {
  return SpliceList(text, syntax, error).all();
}

}  // namespace gauntlet::repair
