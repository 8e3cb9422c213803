#include "compile/header_names.hpp"

#include <algorithm>
#include <span>

#include "source/keywords.hpp"
#include "source/lexer.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

using source::is_listed;
using TokenKind = source::Token::Kind;

// <ctype.h> is not here: it defines other functions if it comes before the first header of C++.
constexpr std::string_view kHeadersInAnyOrder =
    " algorithm array bitset cassert cctype cfloat chrono climits cmath complex cstddef cstdint"
    " cstdio cstdlib cstring ctime deque exception fstream functional iomanip ios iostream istream"
    " iterator limits list map memory numeric optional ostream queue random set sstream stack"
    " stdexcept string string_view tuple unordered_map unordered_set utility vector"
    " assert.h limits.h math.h stdio.h stdlib.h string.h time.h ";

std::vector<source::Token> tokens_without_comments(std::string_view text) {
  std::vector<source::Token> tokens = source::tokenize(text, source::Syntax::c);
  std::erase_if(tokens, [](const source::Token& one) { return one.kind == TokenKind::comment; });
  return tokens;
}

// Whether the preprocessor could make a name that is not written in the code, or bring in more.
bool may_hide_names(std::string_view code) {
  for (std::size_t at = code.find('\\'); at != std::string_view::npos;
       at = code.find('\\', at + 1)) {
    if (at + 1 < code.size() && is_space(code[at + 1])) return true;
  }
  return contains(code, "##") || contains(code, "%:");
}

}  // namespace

// Follows the preprocessor's marks from file to file, and skips the bodies of classes and
// functions. It may take too many words for declared names, which costs only speed.
class HeaderNames::Reader {
 public:
  Reader(std::string_view text, std::map<std::string, Header>& headers)
      : tokens_(tokens_without_comments(text)), headers_(headers), open_{&headers[""]} {}

  void read() {
    std::vector<std::pair<const source::Token*, Header*>> code;
    for (std::size_t i = 0; i < tokens_.size();) {
      const std::size_t first = i++;
      if (!tokens_[first].in_directive) {
        code.emplace_back(&tokens_[first], open_.back());
        continue;
      }
      while (i < tokens_.size() && tokens_[i].line == tokens_[first].line) ++i;
      read_directive(std::span(tokens_).subspan(first, i - first));
    }
    for (const auto& [token, header] : code) read_token(*token, *header);
    // The name `stringstream` is declared with <iostream>, but its class only with <sstream>.
    for (const auto& [alias, target] : aliases_) {
      const std::set<Header*> defining = classes_[target];
      for (Header* header : defining) {
        header->names.emplace(alias);
        classes_[alias].insert(header);
      }
    }
  }

 private:
  void read_directive(std::span<const source::Token> line) {
    if (line.size() < 3) return;
    if (line[1].kind == TokenKind::number) {
      // A mark is: # line "file" flags. The flag 1 enters the file, and 2 returns to it.
      const std::string_view flag = line.size() > 3 ? line[3].text : "";
      if (flag == "2" && open_.size() > 1) open_.pop_back();
      if (flag != "1") return;
      // What a file adds when it is read again counts for the file that asked for it.
      const auto [header, is_new] = headers_.try_emplace(asked_for_);
      open_.push_back(is_new ? &header->second : open_.back());
    } else if (line[1].text.starts_with("include")) {
      asked_for_.clear();
      for (const source::Token& token : line.subspan(2)) asked_for_ += token.text;
      asked_for_ = asked_for_.substr(1, asked_for_.size() - 2);
      open_.back()->includes.insert(asked_for_);
    } else if (line[1].text == "define" || line[1].text == "undef") {
      open_.back()->names.emplace(line[2].text);
    }
  }

  void read_token(const source::Token& token, Header& header) {
    if (bodies_ > 0) {
      if (token.text == "{") ++bodies_;
      if (token.text == "}") --bodies_;
      return;
    }
    statement_.push_back(&token);
    if (token.text != ";" && token.text != "{" && token.text != "}") return;
    read_statement(header);
    const bool opens_scope = says("namespace") || says("enum") ||
                             (statement_.size() == 3 && statement_[1]->kind == TokenKind::literal);
    if (token.text == "{" && !opens_scope) bodies_ = 1;
    statement_.clear();
  }

  void read_statement(Header& header) {
    int parentheses = 0;
    for (std::size_t i = 0; i < statement_.size(); ++i) {
      if (text(i) == "(") ++parentheses;
      if (text(i) == ")") --parentheses;
      // Base classes follow, or the members that a constructor sets.
      if (text(i) == ":" && parentheses == 0 && !says("?")) break;
      if (statement_[i]->kind != TokenKind::word) continue;
      if (says("namespace")) {
        if (namespaces_.insert(text(i)).second) header.names.emplace(text(i));
      } else if (is_listed(text(i - 1), " class struct union enum ")) {
        header.names.emplace(text(i));
        if (is_listed(text(i + 1), " { : < final ")) classes_[text(i)].insert(&header);
      } else if (parentheses == 0 ? is_declarator(i) : is_in_parentheses_of_declarator(i)) {
        header.names.emplace(text(i));
        const bool is_alias = says("typedef") || text(i - 1) == "using";
        for (std::size_t other = 0; is_alias && other < statement_.size(); ++other) {
          if (statement_[other]->kind != TokenKind::word) continue;
          aliases_.emplace_back(text(i), text(other));
        }
      }
    }
  }

  // A name that is followed by another, or by one of these symbols, is that of a type or a scope.
  bool is_declarator(std::size_t i) const {
    if (text(i - 1) == "<" || text(i - 1) == "=") return false;
    if (text(i - 1) == "::" && text(0) != "using") return false;
    if (i + 1 < statement_.size() && statement_[i + 1]->kind == TokenKind::word) {
      return text(i + 1).starts_with("__attribute") || contains(text(i + 1), "asm");
    }
    return !is_listed(text(i + 1), " * & && < > >> :: ... ");
  }

  // As in: void (*handler)(int);
  bool is_in_parentheses_of_declarator(std::size_t i) const {
    return text(i + 1) == ")" && is_listed(text(i + 2), " ( [ ");
  }

  std::string_view text(std::size_t i) const {
    return i < statement_.size() ? statement_[i]->text : "";
  }
  bool says(std::string_view word) const {
    return std::ranges::any_of(statement_, [&](const auto* token) { return token->text == word; });
  }

  std::vector<source::Token> tokens_;
  std::map<std::string, Header>& headers_;
  std::vector<Header*> open_;  // the file that is being read is the last
  std::string asked_for_;      // by the last #include
  int bodies_ = 0;             // the braces that are open in a class or a function
  std::vector<const source::Token*> statement_;
  std::set<std::string_view> namespaces_;
  std::map<std::string_view, std::set<Header*>> classes_;  // where each is defined
  std::vector<std::pair<std::string_view, std::string_view>> aliases_;
};

HeaderNames::HeaderNames(std::string_view preprocessed, const std::string& left_out) {
  Reader(preprocessed, headers_).read();
  for (auto& [name, header] : headers_) header.includes.erase(left_out);
}

bool HeaderNames::could_notice_others(const std::vector<std::string>& included,
                                      std::string_view code) const {
  if (may_hide_names(code)) return true;
  Names reached;
  for (std::vector<std::string> waiting = included; !waiting.empty();) {
    const auto header = headers_.find(waiting.back());
    waiting.pop_back();
    if (header == headers_.end() || !reached.insert(header->first).second) continue;
    waiting.insert(waiting.end(), header->second.includes.begin(), header->second.includes.end());
  }
  std::set<std::string_view> words;
  std::string_view before;
  for (const source::Token& token : tokens_without_comments(code)) {
    if (before == "#" && (token.text.starts_with("include") || token.text == "import")) return true;
    // A member is looked up in its class. After -> there may be a function's result type instead.
    if (token.kind == TokenKind::word && before != ".") words.insert(token.text);
    before = token.text;
  }
  std::erase_if(words, [](auto word) { return source::is_keyword(source::Family::cpp, word); });
  words.erase("swap");
  for (const auto& [name, header] : headers_) {
    // The file without a name holds the compiler's own macros.
    if (name.empty() || reached.contains(name)) continue;
    for (const std::string_view word : words) {
      if (header.names.contains(word)) return true;
    }
  }
  return false;
}

LeadingIncludes leading_includes(std::string_view source) {
  const std::vector<source::Token> tokens = tokens_without_comments(source);
  LeadingIncludes leading{.rest = source};
  for (std::size_t i = 0; i + 2 < tokens.size(); i += 3) {
    const source::Token& header = tokens[i + 2];
    const bool is_last_on_line = i + 3 == tokens.size() || tokens[i + 3].line > header.line;
    if (tokens[i].text != "#" || header.kind != TokenKind::header || !is_last_on_line ||
        !header.text.starts_with('<') || contains(header.text, " ") ||
        !is_listed(header.unquoted(), kHeadersInAnyOrder) ||
        may_hide_names(source.substr(0, header.end()))) {
      break;
    }
    leading.headers.emplace_back(header.unquoted());
    leading.rest = source.substr(header.end());
  }
  return leading;
}

}  // namespace gauntlet::compile
