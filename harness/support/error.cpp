#include "support/error.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

namespace gauntlet::inline support {
namespace {

std::string describe_all(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!text.empty()) text += '\n';
    text += describe(diagnostic);
  }
  return text;
}

const char* remedy_for(int error_number) {
  switch (error_number) {
    case ENOSPC:
    case EDQUOT:
      return ". Free some space on that disk. GAUNTLET_CACHE_DIR moves the cache, and TMPDIR moves "
             "temporary files.";
    case EFBIG:
      return ". Raise the hard limit on file size (ulimit -f).";
    case EMFILE:
      return ". Raise the hard limit on open files (ulimit -n), or lower --jobs.";
    default:
      return "";
  }
}

}  // namespace

std::string describe(const Diagnostic& diagnostic) {
  std::string text = diagnostic.file;
  if (diagnostic.line > 0) text += ':' + std::to_string(diagnostic.line);
  if (diagnostic.column > 0) text += ':' + std::to_string(diagnostic.column);
  if (!text.empty()) text += ": ";
  text += diagnostic.cause;
  if (!diagnostic.remedy.empty()) text += "\n  " + diagnostic.remedy;
  return text;
}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(describe_all(diagnostics)), diagnostics_(std::move(diagnostics)) {}

InputError::InputError(Diagnostic diagnostic)
    : InputError(std::vector<Diagnostic>{std::move(diagnostic)}) {}

InputError::InputError(std::string file, std::string cause, std::string remedy)
    : InputError(Diagnostic{
          .file = std::move(file), .cause = std::move(cause), .remedy = std::move(remedy)}) {}

void Diagnostics::add(Diagnostic diagnostic) {
  constexpr std::size_t kMostFaults = 50;
  if (found_.size() < kMostFaults && std::ranges::count(found_, diagnostic) == 0) {
    const auto later = std::ranges::find_if(found_, [&](const Diagnostic& other) {
      return other.file == diagnostic.file && other.line > diagnostic.line;
    });
    found_.insert(later, std::move(diagnostic));
  }
  if (found_.size() == kMostFaults) {
    found_.push_back({.cause = "there may be more faults", .remedy = "Correct these first."});
  }
  // An enclosing `attempt` catches this, comes here again, and so throws it on.
  if (found_.size() > kMostFaults) throw_if_any();
}

void Diagnostics::add(const InputError& error) {
  for (const Diagnostic& diagnostic : error.diagnostics()) add(diagnostic);
}

void Diagnostics::throw_if_any() const {
  if (!found_.empty()) throw InputError(found_);
}

void throw_errno(const std::string& action) {
  const int number = errno;
  throw MachineError("cannot " + action + ": " + std::generic_category().message(number) +
                     remedy_for(number));
}

}  // namespace gauntlet::inline support
