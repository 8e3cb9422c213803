#include "similarity/pieces.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "source/code.hpp"
#include "support/text.hpp"

namespace gauntlet::similarity {
namespace {

using source::Family;
using source::Token;

// What a reserved word does.
struct Meaning {
  enum class Effect : std::uint8_t { kept, dropped, drops_statement };

  Effect effect = Effect::kept;
  Piece::Kind kind = Piece::Kind::keyword;
  std::string_view text;
};

using Vocabulary = std::unordered_map<std::string_view, Meaning>;

// Lists of words with a space between them. A sign is written as word=sign.
struct WordLists {
  std::string_view dropped, imports, signs, keywords, branches, loops, functions, types;
};

Vocabulary vocabulary_from(const WordLists& lists) {
  Vocabulary words;
  const auto add = [&](std::string_view list, Meaning meaning) {
    while (!list.empty()) {
      const std::string_view entry = list.substr(0, list.find(' '));
      list.remove_prefix(std::min(entry.size() + 1, list.size()));
      const std::size_t equals = entry.find('=');
      meaning.text = equals == std::string_view::npos ? entry : entry.substr(equals + 1);
      words[entry.substr(0, equals)] = meaning;
    }
  };
  add(lists.dropped, {.effect = Meaning::Effect::dropped});
  add(lists.imports, {.effect = Meaning::Effect::drops_statement});
  add(lists.signs, {.kind = Piece::Kind::sign});
  add(lists.keywords, {.kind = Piece::Kind::keyword});
  add(lists.branches, {.kind = Piece::Kind::branch});
  add(lists.loops, {.kind = Piece::Kind::loop});
  add(lists.functions, {.kind = Piece::Kind::function});
  add(lists.types, {.kind = Piece::Kind::type});
  return words;
}

const Vocabulary& vocabulary_of(Family family) {
  static const Vocabulary c = vocabulary_from(
      {.dropped = "auto bool char const constexpr do double else explicit extern float inline int "
                  "long noexcept override private protected public register short signed static "
                  "std template typedef typename unsigned virtual void volatile",
       .imports = "using",
       .signs = "and=&& or=|| not=! operator",
       .keywords = "break case catch continue default delete false goto new NULL=null nullptr=null "
                   "return sizeof switch this throw true try",
       .branches = "if",
       .loops = "for while",
       .types = "class struct union enum"});
  static const Vocabulary java = vocabulary_from(
      {.dropped = "abstract boolean byte char do double else extends final float implements int "
                  "long private protected public short static synchronized throws var void",
       .imports = "import package",
       .keywords = "assert break case catch continue default false finally instanceof new null "
                   "return super switch this throw true try",
       .branches = "if",
       .loops = "for while",
       .types = "class enum interface"});
  static const Vocabulary python = vocabulary_from(
      {.dropped = "async else pass",
       .imports = "from global import nonlocal",
       .signs = "and=&& or=|| not=! in is as",
       .keywords = "assert await break continue del except False finally lambda None raise return "
                   "True try with yield",
       .branches = "if elif",
       .loops = "for while",
       .functions = "def",
       .types = "class"});
  static const Vocabulary pascal = vocabulary_from(
      {.dropped = "boolean byte cardinal char const double else extended int64 integer longint "
                  "real shortint string type var word",
       .imports = "program uses",
       .signs = "begin={ case={ record={ try={ end=} do=; then=; repeat=; and=&& or=|| not=! div=/ "
                "mod=% to downto of",
       .keywords = "array break continue exit false nil true",
       .branches = "if",
       .loops = "for until while",
       .functions = "function procedure"});
  // Go, JavaScript, Kotlin and Rust, and what other languages have in common with them.
  static const Vocabulary other = vocabulary_from(
      {.dropped = "const do else let mut private pub public static val var",
       .imports = "import package use",
       .signs = "and=&& or=|| not=! in",
       .keywords = "break case catch continue default false match new nil null return switch this "
                   "throw true try when",
       .branches = "if elif elsif",
       .loops = "for foreach loop while",
       .functions = "def fn fun func function sub",
       .types = "class enum impl struct"});
  if (source::is_c_or_cpp(family)) return c;
  if (family == Family::java) return java;
  if (family == Family::python) return python;
  return family == Family::pascal ? pascal : other;
}

// A language that the lexer does not know has the comments that the text seems to have.
source::Syntax likely_syntax(std::string_view text, Family family) {
  const bool has_hash_comments = family == Family::other && !contains(text, "//") &&
                                 !contains(text, "/*") &&
                                 (text.starts_with("#") || contains(text, "# "));
  return has_hash_comments ? source::Syntax::python : source::syntax_of(family);
}

class PieceReader {
 public:
  PieceReader(std::string_view text, Family family)
      : text_(text),
        family_(family),
        words_(vocabulary_of(family)),
        code_(text, likely_syntax(text, family)) {}

  std::vector<Piece> read() {
    while (at_ < code_.size()) {
      if (code_[at_].in_directive) {
        read_directive();
      } else {
        read_token();
      }
    }
    pair_brackets();
    return std::move(pieces_);
  }

 private:
  bool starts_line(std::size_t at) const { return at == 0 || code_[at - 1].line != code_[at].line; }

  void read_directive() {
    std::size_t end = at_ + 1;
    while (code_[end].in_directive && !(code_[end].text == "#" && starts_line(end))) ++end;
    if (code_[at_ + 1].text == "define") {
      const std::size_t macro = pieces_.size();
      add(Piece::Kind::macro, "#");
      for (at_ += 2; at_ < end;) read_token();
      pieces_[macro].partner = pieces_.size() - 1;
    }
    at_ = std::max(at_, end);
    follows_type_ = false;
  }

  void read_token() {
    const Token& token = code_[at_];
    if (starts_line(at_)) {
      const std::size_t line_end = text_.rfind('\n', token.offset);
      indent_ = static_cast<int>(token.offset - (line_end + 1));
    }
    if (const std::size_t length = needless_tokens(); length > 0) {
      at_ += length;
      return;
    }
    if (token.kind == Token::Kind::word) return read_word();
    if (token.kind == Token::Kind::symbol) {
      add(Piece::Kind::sign, token.text == "->" && family_ != Family::java ? "." : token.text);
    } else {
      add(token.kind == Token::Kind::number ? Piece::Kind::number : Piece::Kind::literal,
          token.text);
    }
    ++at_;
  }

  void read_word() {
    const auto found = words_.find(code_[at_].text);
    if (found == words_.end() || (code_[at_ - 1].text == "." && family_ != Family::pascal)) {
      add(Piece::Kind::name, code_[at_].text);
    } else if (found->second.effect == Meaning::Effect::kept) {
      add(found->second.kind, found->second.text);
    } else if (found->second.effect == Meaning::Effect::dropped) {
      follows_type_ = true;
    } else {
      skip_to_last_of_statement();
    }
    ++at_;
  }

  void skip_to_last_of_statement() {
    for (; at_ + 1 < code_.size() && code_[at_].text != ";"; ++at_) {
      if (code_.is_any(at_, {"(", "{"})) at_ = code_.closing(at_);
      if (has_line_statements(family_) && starts_line(at_ + 1)) return;
    }
  }

  // How many tokens from here on say nothing about the algorithm.
  std::size_t needless_tokens() {
    const std::string_view text = code_[at_].text;
    if (text == "@") {
      is_annotated_ = true;
      return 2;
    }
    if (text == "this" && code_.is_any(at_ + 1, {".", "->"})) return 2;
    if (family_ == Family::python || family_ == Family::pascal) return 0;
    if (text == "::") return 1;
    if (text == "[" && code_[at_ + 1].text == "]" && family_ != Family::other) return 2;
    return text == "<" && code_[at_ - 1].kind == Token::Kind::word ? type_arguments() : 0;
  }

  // The length of <int, vector<int>>, or 0 if this < compares.
  std::size_t type_arguments() const {
    constexpr std::size_t kLongest = 40;
    int depth = 0;
    for (std::size_t length = 1; length <= kLongest; ++length) {
      const std::size_t at = at_ + length - 1;
      const Token& token = code_[at];
      if (token.text == "<") ++depth;
      if (code_.is_any(at, {">", ">>"})) depth -= static_cast<int>(token.text.size());
      if (depth <= 0) return depth == 0 ? length : 0;
      if (token.kind == Token::Kind::symbol &&
          !code_.is_any(at, {"<", ">", ">>", ",", "::", "[", "]", "*", "?"})) {
        break;
      }
    }
    return 0;
  }

  void add(Piece::Kind kind, std::string_view text) {
    pieces_.push_back({.kind = kind,
                       .text = text,
                       .line = code_[at_].line,
                       .indent = std::exchange(indent_, -1),
                       .follows_type = std::exchange(follows_type_, kind == Piece::Kind::name),
                       .is_annotated = is_annotated_});
    if (pieces_.back().is("{") || pieces_.back().is(";") || pieces_.back().is(":")) {
      is_annotated_ = false;
    }
  }

  // A brace also closes the brackets that were left open within it, so that a program that does
  // not compile still falls into its functions.
  void pair_brackets() {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      if (pieces_[i].opens()) {
        pieces_[i].partner = pieces_.size() - 1;
        open.push_back(i);
      }
      const bool is_brace = pieces_[i].is("}");
      for (bool done = !pieces_[i].closes(); !done && !open.empty(); open.pop_back()) {
        Piece& opening = pieces_[open.back()];
        if (opening.is("{") && !is_brace) break;
        opening.partner = i;
        done = opening.is("{") || !is_brace;
      }
    }
  }

  std::string_view text_;
  Family family_;
  const Vocabulary& words_;
  source::Code code_;
  std::size_t at_ = 0;
  std::vector<Piece> pieces_;
  // These three describe the next piece.
  int indent_ = -1;
  bool follows_type_ = false;
  bool is_annotated_ = false;
};

}  // namespace

std::vector<Piece> read_pieces(std::string_view text, source::Family family) {
  return PieceReader(text, family).read();
}

}  // namespace gauntlet::similarity
