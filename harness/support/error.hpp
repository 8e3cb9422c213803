// The failures that are not a student's fault: a teacher's unusable input, a failure of the
// machine, and Ctrl-C.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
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

// Collects faults, so that the user sees all of them at once. After very many it gives up, and
// throws those that it has.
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

  // Attempts `use` on the value of `key`, if the map of settings has one.
  void with(const auto& map, std::string_view key, const auto& use) {
    attempt([&] {
      if (const auto* const value = map.find(key)) use(*value);
    });
  }

  // Attempts `use` on each item of the list under `key`.
  void each(const auto& map, std::string_view key, const auto& use) {
    with(map, key, [&](const auto& list) {
      for (const auto& item : list.items()) attempt([&] { use(item); });
    });
  }

  bool empty() const { return found_.empty(); }
  // The faults of one file are given in the order of its lines.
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

// A failure of the machine that trying again would not cure.
class LastingMachineError : public MachineError {
 public:
  using MachineError::MachineError;
};

// Throws a MachineError with the meaning of errno, and the remedy if there is a usual one.
[[noreturn]] void throw_errno(const std::string& action);

// The user pressed Ctrl-C, or SIGTERM arrived. This is not a std::exception, so that no code
// catches it and turns it into a verdict.
struct Interrupted {};

}  // namespace gauntlet::inline support
