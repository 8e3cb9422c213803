// The classes, functions and variables that one file of C, C++ or Java declares. They are told by
// the shape of the tokens around a name, since the library's types are not known.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "source/rules/nested_code.hpp"

namespace gauntlet::source {

// Positions are indexes of tokens.
struct DeclaredClass {
  std::string name;
  std::size_t at = 0;  // its name
  std::size_t open = 0;
  bool is_namespace = false;
  bool is_enum = false;
  bool has_base = false;
};

struct DeclaredFunction {
  std::string name;
  std::string owner;
  std::size_t at = 0;           // its name
  std::size_t last = kNowhere;  // the end of its body, if it has one
  std::size_t least = 0;        // arguments
  std::size_t most = 0;
  bool is_lambda = false;  // that a variable holds
};

// A typedef, a constant of an enum and a label are variables too: they hide a library's name.
struct DeclaredVariable {
  std::string name;
  std::size_t at = 0;
  std::size_t last = kNowhere;  // the end of its scope; a member or a global has none
  std::string owner;            // of a member
  NameParts type;               // the name of its type, and then the names in its arguments
};

struct Declarations {
  std::vector<DeclaredClass> classes;
  std::vector<DeclaredFunction> functions;
  std::vector<DeclaredVariable> variables;
  // For each token:
  std::vector<bool> is_declared_here;
  std::vector<std::size_t> function_around;  // the innermost one with a body, or kNowhere
  std::vector<std::size_t> class_around;
};

Declarations declarations_of(const NestedCode& code, Family family);

// How many arguments the parentheses that open at this token hold.
std::size_t count_arguments(const NestedCode& code, std::size_t open);

}  // namespace gauntlet::source
