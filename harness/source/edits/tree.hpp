// A rough parse of a C, C++, Java or Python file: its statements, their expressions, and the
// variables that each of them can see. It is just enough to propose edits, so it may misread rare
// constructs. A compiler or a run always has the last word.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "source/language.hpp"

namespace gauntlet::source {

inline constexpr std::size_t kNowhere = SIZE_MAX;

// The tokens from `first` up to `end`, without that one.
struct Span {
  std::size_t first = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - first; }
  bool empty() const { return end <= first; }
  bool holds(std::size_t token) const { return first <= token && token < end; }
};

// In Python, each `elif`, `else` and `except` is a statement beside its `if` or `try`.
struct Statement {
  enum class Kind : std::uint8_t {
    function,  // in Python the file itself is one too
    block,
    declaration,
    simple,
    jump,    // return, break or continue
    branch,  // its children are the body and, but for Python, what follows `else`
    loop,
    label,
    other,
  };

  Kind kind = Kind::other;
  Span span;
  std::size_t parent = kNowhere;
  std::vector<std::size_t> children;
};

// An expression that is no part of another.
struct Phrase {
  enum class Role : std::uint8_t {
    statement,  // all of a simple statement or a jump, without its semicolon
    condition,
    initialiser,
    head,  // the start or the step of a `for`, or what it goes through
    size,  // of an array that is declared
  };

  Role role = Role::statement;
  Span span;
  std::size_t statement = 0;
};

struct Variable {
  enum class Kind : std::uint8_t {
    local,
    parameter,
    global,    // or a field
    function,  // its type is that of its result and its parameters
    inner,     // of a lambda or a comprehension in Python
  };

  Kind kind = Kind::local;
  std::string_view name;
  std::size_t token = 0;  // where it is declared, or first set
  Span scope;
  std::string type;  // without `const` and the like; empty in Python
  Span type_span;
  int rank = 0;  // how many [] and * it has
  Span initialiser;
  bool is_unset = false;  // it is declared without a value
  std::size_t statement = kNowhere;
};

// `#define NAME VALUE`, where the value is one number.
struct Macro {
  Token name;
  Token value;
};

// The caller keeps the source alive. Comments and directives are not among the tokens.
struct Tree {
  std::string_view source;
  Family family = Family::c;
  std::vector<Token> tokens;
  std::vector<std::size_t> partners;  // of each bracket, a template's too; else kNowhere
  std::vector<Statement> statements;  // the first is the file, and parents precede children
  std::vector<Phrase> phrases;
  std::vector<Variable> variables;
  std::vector<Macro> macros;

  bool is_python() const { return family == Family::python; }

  // These take an index beyond either end too, so that `at(i - 1)` needs no check.
  std::string_view at(std::size_t token) const;
  // `texts` have a space before and after each.
  bool is(std::size_t token, std::string_view texts) const;
  bool is(std::size_t token, Token::Kind kind) const;
  // Whether it is a word, and no keyword.
  bool is_name(std::size_t token) const;
  bool is_string(std::size_t token) const;
  bool opens(std::size_t token) const;
  // The token after this one, or after the bracket that closes it.
  std::size_t after(std::size_t token) const;

  // The first of `texts` in the span that is in no bracket of its own, or the span's end.
  std::size_t find(Span span, std::string_view texts) const;
  std::vector<Span> split(Span span, std::string_view texts) const;
  Span inside(std::size_t bracket) const { return {bracket + 1, after(bracket) - 1}; }
  bool mentions(Span span, std::string_view texts) const;

  // The span must not be empty.
  std::size_t begin_of(Span span) const { return tokens[span.first].offset; }
  std::size_t end_of(Span span) const { return tokens[span.end - 1].end(); }
  std::string text(Span span) const;
  // The white space that starts this token's line.
  std::string indentation(std::size_t token) const;
  bool starts_line(std::size_t token) const;

  // The variable that this token names, or null.
  const Variable* variable_at(std::size_t token) const;
  const Variable* variable_named(std::string_view name, std::size_t token) const;
  // The nearest statement of this kind that holds the given one, or kNowhere.
  std::size_t enclosing(std::size_t statement, Statement::Kind kind) const;
  std::size_t add(Statement::Kind kind, std::size_t first, std::size_t parent);
};

// Whether `parse_tree` knows the family.
inline bool can_edit(Family family) { return !is_little_known(family); }

// It accepts any bytes. A file whose brackets do not match, or that is nested very deeply, gives a
// tree without statements.
Tree parse_tree(std::string_view source, Family family);

// The two halves of `parse_tree`. They return false for a file that is nested too deeply.
inline constexpr int kDeepestNesting = 150;
bool parse_c_statements(Tree& tree);
bool parse_python_statements(Tree& tree);

}  // namespace gauntlet::source
