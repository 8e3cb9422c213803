// The failures that are not a student's fault: a teacher's unusable input, a failure of the
// machine, and Ctrl-C.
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

// Formats a fault as "file:line:column: cause", with the remedy on a line of its own.
std::string describe(const Diagnostic& diagnostic);

// The input cannot be used. The command ends with exit code 2.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::vector<Diagnostic> diagnostics);
  explicit InputError(Diagnostic diagnostic);
  InputError(std::string file, std::string cause, std::string remedy);

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

// Collects faults, so that the user sees all of them at once.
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

// The machine failed. This gives the verdict JE while a submission is judged, and exit code 3
// elsewhere.
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws a MachineError that ends with the meaning of errno.
[[noreturn]] void throw_errno(const std::string& action);

// The user pressed Ctrl-C, or SIGTERM arrived. This is not a std::exception, so that no code
// catches it and turns it into a verdict.
struct Interrupted {};

}  // namespace gauntlet::inline support
