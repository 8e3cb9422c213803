// What a quirk works on. A quirk is a habit that works in a student's own tools but not here.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "compile/case_files.hpp"
#include "compile/program.hpp"
#include "source/code.hpp"
#include "source/language.hpp"
#include "source/outline.hpp"
#include "source/sources.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {

struct Tolerance {
  bool strict = false;                   // no quirk is tolerated
  bool trusted = false;                  // a teacher's program, whose results must not change
  bool uses_files = false;               // the problem itself wants named files read and written
  std::vector<std::string> encodings;    // that the teacher has declared
  std::set<std::string> withheld_fixes;  // see Draft::may_fix
  bool keeps_code = false;               // the teacher's build rule allows no fix to the code
  source::Words teachers_words;          // of code that is built with the draft's, and must fit it
  CaseFiles case_files;

  bool fixes_code() const { return !strict && !keeps_code; }
};

// A copy of a submission on its way to the compiler, with the fixes that have been made so far.
// Every line keeps its number, so that the compiler's messages point into the student's own file.
// To try a fix, a quirk copies the draft, compiles the copy, and keeps it if that worked.
struct Draft {
  const source::Language* language = nullptr;
  Tolerance tolerance;
  bool by_make = false;  // a Makefile builds it, so `flags` and `prelude` have no effect
  std::function<Build(const Draft&)> compiler;

  source::Sources sources;
  std::vector<std::string> units;  // the files to compile
  std::vector<std::string> flags;
  std::string prelude;     // C or C++ that is compiled in front of each source
  std::string main_class;  // of Java
  std::set<std::string> dropped_headers;
  bool is_for_windows = false;     // a fix was made that only a compiler for Windows would make
  std::vector<std::string> notes;  // for the student; nothing is decided by them
  std::set<std::string> optional_fixes;
  std::vector<Doubt> doubts;
  Build build;  // the outcome of the last compile()

  // Returns whether there is now a program.
  bool compile() {
    build = compiler(*this);
    return build.program.has_value();
  }

  void note(const std::string& text) {
    if (!has(notes, text)) notes.push_back(text);
  }

  // A quirk asks this before a fix that only some of the students' tools would have made. The
  // answer is yes, and the build without the fix becomes a candidate too; in that build it is no.
  bool may_fix(const std::string& name) {
    if (tolerance.withheld_fixes.contains(name)) return false;
    optional_fixes.insert(name);
    return true;
  }

  // Records a token that only Windows knows. Under an #if, it may be there for portability.
  void found_windows_token(const source::Token& token) {
    is_for_windows |= token.compiled == source::Compiled::always;
  }

  // Adds a compiler option and its note, once.
  void add_option(const std::string& option) {
    if (has(flags, option)) return;
    flags.push_back(option);
    note("compiled with " + option);
  }

  // Returns false if the prelude has this code already.
  bool add_to_prelude(const std::string& code) {
    if (contains(prelude, code + "\n")) return false;
    prelude += code + "\n";
    return true;
  }

  // Calls `edit` with the text of each source and header.
  void edit_texts(const std::function<void(std::string&)>& edit) {
    for (auto& [name, text] : sources.files) {
      if (has(units, name) || source::is_code_of(*language, name)) edit(text);
    }
  }

  // The same, with the text as tokens.
  void edit_code(const std::function<void(source::Code&)>& edit) {
    edit_texts([&](std::string& text) {
      source::Code code(text, source::syntax_of(language->family));
      edit(code);
      if (code.is_edited()) text = code.edited();
    });
  }
};

}  // namespace gauntlet::compile
