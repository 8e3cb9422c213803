// The failures that are not a student's: a teacher's, the machine's, and Ctrl-C.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace gauntlet::inline support {

// A fault in something that a teacher wrote or passed. Line and column count from 1; 0 is unknown.
struct Diagnostic {
  std::string file;
  int line = 0;
  int column = 0;
  std::string cause;
  std::string remedy;

  bool operator==(const Diagnostic&) const = default;
};

// "file:line:column: cause", then the remedy on a line of its own.
std::string describe(const Diagnostic& diagnostic);

// Unusable input: exit code 2.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::vector<Diagnostic> diagnostics);
  explicit InputError(Diagnostic diagnostic);
  InputError(std::string file, std::string cause, std::string remedy);

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

// Gathers faults so that all are reported in one go.
class Diagnostics {
 public:
  void add(Diagnostic diagnostic);
  void add(const InputError& error);

  // Runs `step`, and keeps its InputError instead of letting it through.
  template <typename Step>
  void attempt(Step&& step) {
    try {
      step();
    } catch (const InputError& error) {
      add(error);
    }
  }

  bool empty() const { return found_.empty(); }
  void throw_if_any() const;

 private:
  std::vector<Diagnostic> found_;
};

// The machine let us down: JE at the edge of a job, exit code 3 elsewhere.
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws a MachineError that ends with the meaning of errno.
[[noreturn]] void throw_errno(const std::string& action);

// Ctrl-C or SIGTERM. Not a std::exception, so that no job turns it into a verdict.
struct Interrupted {};

}  // namespace gauntlet::inline support
