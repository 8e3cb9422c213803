// A rough reading of one source file: just enough to tell which files make one program.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "source/language.hpp"

namespace gauntlet::source {

// How the files of one program refer to each other.
enum class Linking : std::uint8_t {
  includes,  // by #include, and each source is compiled: C and C++
  classes,   // by the names of classes and functions, and each source is compiled: Java, Go
  imports,   // by importing modules, which the compiler or interpreter finds itself: Python, Rust
};
Linking linking_of(const Language& language);

// Whether a program starts in a file. It is `possible` for a main function under an #if that cannot
// be decided, and for a Python file that does more than define names: others may use such a file.
enum class Start : std::uint8_t { none, possible, certain };

using Words = std::set<std::string, std::less<>>;

struct Outline {
  Start start = Start::none;
  // Every word of the code, and the parts of the paths in its literals. A function that is called
  // is also here as "add(", and a variable that is declared extern as "total=".
  Words words;
  Words defined;      // what other files can use: "add(", "total=", and classes such as "Board"
  Words named;        // the files of #include "…", the imported modules, or the classes used
  Words maybe_named;  // the files of #include <…>
  bool reads_input = false;
  bool may_open_any_file = false;  // it finds its own folder, or it computes what it includes
};

Outline outline_of(std::string_view text, const Language& language);

}  // namespace gauntlet::source
