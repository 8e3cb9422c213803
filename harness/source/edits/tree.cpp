#include "source/edits/tree.hpp"

#include "source/keywords.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

// The lexer knows neither Python's own operators nor the letters before its strings.
bool continues_token(const Token& last, const Token& next, Family family) {
  if (family != Family::python || last.end() != next.offset) return false;
  return next.kind == Token::Kind::literal
             ? is_listed(lowercase(last.text), " f r b u rb br fr rf ")
             : are_one_python_operator(last, next);
}

void read_tokens(Tree& tree) {
  const std::vector<Token> all = tokenize(tree.source, syntax_of(tree.family));
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Token& token = all[i];
    if (token.kind == Token::Kind::comment || token.compiled == Compiled::never) continue;
    if (token.in_directive) {
      if (token.kind == Token::Kind::number && i >= 2 && all[i - 2].text == "define") {
        tree.macros.push_back({all[i - 1], token});
      }
    } else if (!tree.tokens.empty() && continues_token(tree.tokens.back(), token, tree.family)) {
      Token& last = tree.tokens.back();
      last.text = tree.source.substr(last.offset, token.end() - last.offset);
      last.kind = token.kind;
    } else {
      tree.tokens.push_back(token);
    }
  }
}

bool match_brackets(Tree& tree) {
  constexpr std::string_view kOpening = "([{";
  constexpr std::string_view kClosing = ")]}";
  tree.partners.assign(tree.tokens.size(), kNowhere);
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < tree.tokens.size(); ++i) {
    if (tree.is(i, " ( [ { ")) open.push_back(i);
    if (open.size() > kDeepestNesting) return false;
    if (!tree.is(i, " ) ] } ")) continue;
    if (open.empty() || kOpening.find(tree.at(open.back())) != kClosing.find(tree.at(i))) {
      return false;
    }
    tree.partners[i] = open.back();
    tree.partners[open.back()] = i;
    open.pop_back();
  }
  return open.empty();
}

// Very long arguments are taken for comparisons, which keeps the search linear.
void match_template_brackets(Tree& tree, std::size_t first) {
  constexpr std::size_t kLongestArguments = 64;
  int depth = 0;
  for (std::size_t i = first; i < first + kLongestArguments; ++i) {
    if (tree.is(i, " < > >> ")) {
      depth += tree.at(i) == "<" ? 1 : -static_cast<int>(tree.at(i).size());
    } else if (tree.is(i, " ( [ ")) {
      i = tree.partners[i];
    } else if (!tree.is(i, Token::Kind::word) && !tree.is(i, Token::Kind::number) &&
               !tree.is(i, " :: , * & . ? ")) {
      return;
    }
    if (depth > 0) continue;
    // In `cout << (a < b) >> c` and the like, what closes is a shift.
    if (depth < 0 && tree.partners[i] == kNowhere) return;
    tree.partners[first] = i;
    if (tree.partners[i] == kNowhere) tree.partners[i] = first;
    return;
  }
}

}  // namespace

std::string_view Tree::at(std::size_t token) const {
  return token < tokens.size() ? tokens[token].text : std::string_view();
}

bool Tree::is(std::size_t token, std::string_view texts) const {
  return is_listed(at(token), texts);
}

bool Tree::is(std::size_t token, Token::Kind kind) const {
  return token < tokens.size() && tokens[token].kind == kind;
}

bool Tree::is_name(std::size_t token) const {
  return is(token, Token::Kind::word) && !is_keyword(family, at(token));
}

bool Tree::is_string(std::size_t token) const {
  return is(token, Token::Kind::literal) && (is_python() || at(token).ends_with('"'));
}

bool Tree::opens(std::size_t token) const {
  return token < partners.size() && partners[token] != kNowhere && partners[token] > token;
}

std::size_t Tree::after(std::size_t token) const {
  return (opens(token) ? partners[token] : token) + 1;
}

std::size_t Tree::find(Span span, std::string_view texts) const {
  for (std::size_t i = span.first; i < span.end; i = after(i)) {
    if (is(i, texts)) return i;
  }
  return span.end;
}

std::vector<Span> Tree::split(Span span, std::string_view texts) const {
  std::vector<Span> parts;
  while (span.first <= span.end) {
    parts.push_back({span.first, find(span, texts)});
    span.first = parts.back().end + 1;
  }
  return parts;
}

bool Tree::mentions(Span span, std::string_view texts) const {
  for (std::size_t i = span.first; i < span.end; ++i) {
    if (is(i, texts)) return true;
  }
  return false;
}

std::string Tree::text(Span span) const {
  if (span.empty()) return "";
  return std::string(source.substr(begin_of(span), end_of(span) - begin_of(span)));
}

std::string Tree::indentation(std::size_t token) const {
  const std::size_t start = source.rfind('\n', tokens[token].offset) + 1;  // npos + 1 is 0
  return std::string(source.substr(start, source.find_first_not_of(" \t", start) - start));
}

bool Tree::starts_line(std::size_t token) const {
  if (token == 0 || token >= tokens.size()) return true;
  const std::size_t last = tokens[token - 1].end();
  return contains(source.substr(last, tokens[token].offset - last), "\n");
}

const Variable* Tree::variable_at(std::size_t token) const {
  if (!is(token, Token::Kind::word) || is(token - 1, " . -> :: ")) return nullptr;
  return variable_named(at(token), token);
}

const Variable* Tree::variable_named(std::string_view name, std::size_t token) const {
  const Variable* nearest = nullptr;
  for (const Variable& variable : variables) {
    if (variable.name != name || !variable.scope.holds(token)) continue;
    if (nearest == nullptr || variable.scope.size() < nearest->scope.size()) nearest = &variable;
  }
  return nearest;
}

std::size_t Tree::enclosing(std::size_t statement, Statement::Kind kind) const {
  std::size_t outer = statements[statement].parent;
  while (outer != kNowhere && statements[outer].kind != kind) outer = statements[outer].parent;
  return outer;
}

std::size_t Tree::add(Statement::Kind kind, std::size_t first, std::size_t parent) {
  if (parent != kNowhere) statements[parent].children.push_back(statements.size());
  statements.push_back({.kind = kind, .span = {first, first + 1}, .parent = parent});
  return statements.size() - 1;
}

Tree parse_tree(std::string_view source, Family family) {
  Tree tree{.source = source, .family = family};
  read_tokens(tree);
  if ((tree.tokens.empty() && tree.macros.empty()) || !match_brackets(tree)) {
    return {.source = source, .family = family};
  }
  for (std::size_t i = 1; i < tree.tokens.size(); ++i) {
    const bool has_templates = family == Family::cpp || family == Family::java;
    if (has_templates && tree.at(i) == "<" && tree.is(i - 1, Token::Kind::word)) {
      match_template_brackets(tree, i);
    }
  }
  const bool parsed = tree.is_python() ? parse_python_statements(tree) : parse_c_statements(tree);
  return parsed ? tree : Tree{.source = source, .family = family};
}

}  // namespace gauntlet::source
