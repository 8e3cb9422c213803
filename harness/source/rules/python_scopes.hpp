// The scopes of one Python file, and the names that each binds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "source/rules/nested_code.hpp"

namespace gauntlet::source {

// The source with each f-string turned into a tuple of the expressions in it. Every line keeps its
// number.
std::string with_open_f_strings(std::string_view source);

// Positions are indexes of tokens.
struct Binding {
  std::size_t from = 0;          // the token from which it holds
  NameParts imported;            // what it stands for, if it comes from an import
  std::size_t scope = kNowhere;  // the function or class that it names, if it does
  std::size_t value = kNowhere;  // the start of what is assigned to it, if that is plain
};

struct Scope {
  enum class Kind : std::uint8_t {
    module,
    function,
    type,        // a class
    expression,  // a comprehension, or a lambda without a name
    main_block,  // under `if __name__ == "__main__"`; its names are the module's
  };

  Kind kind = Kind::module;
  std::string name;
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t parent = kNowhere;
  std::map<std::string, std::vector<Binding>> bindings;
};

struct Import {
  NameParts parts;  // the last may be "*"
  std::size_t at = 0;
  bool is_relative = false;
};

struct PythonScopes {
  std::vector<Scope> scopes;  // the module comes first, and a scope after the one around it
  std::vector<Import> imports;
  // Where each attribute is assigned something: the starts of the values.
  std::map<std::string, std::vector<std::size_t>> attributes;
  // For each token:
  std::vector<std::size_t> scope_around;
  std::vector<bool> is_bound_here;
  std::vector<bool> starts_statement;
};

PythonScopes scopes_of(const NestedCode& code);

}  // namespace gauntlet::source
