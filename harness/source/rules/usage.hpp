// What a student's code uses: keywords, headers, imports, names and its own functions. It is read
// from tokens alone, so nothing that a compiler adds is in it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "source/language.hpp"

namespace gauntlet::source {

// The index of no function and of no token.
inline constexpr std::size_t kNowhere = static_cast<std::size_t>(-1);

// A qualified name in its parts: {"java", "util", "List"}.
using NameParts = std::vector<std::string>;

struct Place {
  std::string file;
  int line = 0;
  std::size_t function = kNowhere;  // the innermost one around it, in Usage::functions
};

struct Function {
  std::string name;
  std::string owner;              // its class, if it has one
  std::size_t parent = kNowhere;  // the function that it is written in
  std::string tokens;             // its text, without space and comments
  bool is_left_out = false;       // the student did not write it, or it is not part of the program
};

struct Use {
  enum class Kind : std::uint8_t {
    keyword,
    header,
    import,
    name,  // from a library or from the teacher
    own,   // a function or class that the student defines
  };

  Kind kind = Kind::name;
  NameParts parts;
  // So many of the first parts are a guess. After `import java.util.*`, String may be
  // java.util.String, but that does not make it a use of java.util.
  std::size_t guessed = 0;
  bool is_after_dot = false;  // the last part is a method, or is written like one
  Place place;
};

// One of the student's functions calls another.
struct Call {
  Place place;
  std::size_t callee = kNowhere;
  bool is_certain = true;  // otherwise only the types of values could show which function it calls
};

struct Usage {
  std::vector<Function> functions;
  std::vector<Use> uses;
  std::vector<Call> calls;
};

// Source files by their names, in UTF-8 and with LF.
using Texts = std::map<std::string, std::string>;

struct WrittenCode {
  Family family = Family::c;  // not one that is little known
  Texts own;
  Texts teachers;  // only to learn which names they declare
  Texts starter;   // a function that is still as it is here is not the student's work
  std::vector<std::string> macros;  // that the compiler's flags define
  bool main_is_set_aside = false;
};

// Throws a LastingMachineError if macros grow beyond all reason.
Usage usage_of(const WrittenCode& code);

// One for each kind of syntax. They leave nothing out, but may mark a function as left out.
Usage usage_of_braced_code(const WrittenCode& code);
Usage usage_of_python(const WrittenCode& code);

}  // namespace gauntlet::source
