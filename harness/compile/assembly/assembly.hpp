// A submission that is built together with the teacher's files, or by the teacher's rule.
//
// The two sides stay apart until the compiler is called. So tolerance sees only the student's
// files, and messages can tell whose line they are about.
#pragma once

#include <string>
#include <vector>

#include "compile/options.hpp"
#include "compile/quirks/tolerance.hpp"

namespace gauntlet::compile {

class Builder;

struct Assembly {
  BuildOptions options;
  source::Sources submitted;                   // as the student sent them
  const source::Language* language = nullptr;  // null for an executable or a script
  // What the student wrote: under the declared names, and without copies of the teacher's files.
  source::Sources own;
  source::Sources provided;  // its `main`, if set, is the driver, in which the program starts
  BuildRule rule;
  std::vector<std::string> declared;  // the list of `submit` that applies, if any
  bool is_for_tests = false;          // `with_driver` has added files that only tests have
  std::vector<std::string> notes;
  std::string refusal;  // why it cannot be built, if that is plain already

  // False for a program that is built as if the problem had none of these keys.
  bool is_joint() const {
    return language != nullptr && (!provided.files.empty() || rule != BuildRule{} ||
                                   !options.submit.empty() || !options.needs_program);
  }
};

// Whether a source of one family can be compiled into a program of the other.
inline bool joins(source::Family one, source::Family other) {
  return one == other || (source::is_c_or_cpp(one) && source::is_c_or_cpp(other));
}

Assembly assemble(Builder& builder, const source::Sources& sources, const BuildOptions& options);

// The assembly with more files of the teacher's, of which `more.main` is now the driver. The
// problem's own driver, and any Makefile, are set aside.
Assembly with_driver(Assembly assembly, const source::Sources& more);

// Builds a joint assembly. `step` gets the files of both sides, and stands in for the compiler. If
// the teacher's files are plainly at fault, that is a MachineError.
Build build_assembly(Builder& builder, const Assembly& assembly, const CompileStep& step = {});

// Stands for a submission that only unit tests run. Its program must never be started.
Build unbuilt(const Assembly& assembly);

// Puts the provided files that are not code into the program's working folder.
void add_data_files(const Assembly& assembly, Program& program);

}  // namespace gauntlet::compile
