#include "compile/compiler_faults.hpp"

#include <algorithm>
#include <array>

#include "compile/messages.hpp"
#include "compile/trusted_run.hpp"
#include "support/error.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

// A message with a place can quote any words of the source, as #error does. Compilers give a place
// to a fault of the machine only when they fail to write their output.
bool is_about_source(const Message& message) {
  if (message.place.line == 0) return false;
  return !message.text.starts_with("error writing") && !message.text.starts_with("error closing") &&
         !message.text.starts_with("error while writing");
}

// How GCC, Clang, the linkers, Go, rustc and make report that one of their programs was stopped.
bool tells_of_outside_signal(const Message& message) {
  return message.says_any(
      {"Killed signal terminated", "Terminated signal terminated", "Interrupt signal terminated",
       "Hangup signal terminated", "execute command: Killed", "execute command: Terminated",
       "terminated with signal 9 ", "terminated with signal 15 ", "signal: killed",
       "signal: terminated", "signal: 9 ", "signal: 15 ", "] Killed", "] Terminated"});
}

bool tells_of_machine_fault(const Message& message, exec::Tier tier) {
  if (is_about_source(message)) return false;
  // In this tier the scratch folder is the run's own, and only the source can fill it.
  const bool shares_disk = tier != exec::Tier::namespaces;
  return tells_of_outside_signal(message) ||
         (shares_disk && message.says_any({"o space left on device", "isk quota exceeded"})) ||
         message.says_any({"Input/output error", "Stale file handle", "Too many open files",
                           "Resource temporarily unavailable", "error while loading shared lib",
                           "fatal error: cannot execute"});
}

bool finds_mistake(const Message& message) {
  return (message.severity == Severity::error && is_about_source(message)) ||
         message.says_any({"undefined reference to", "multiple definition of"});
}

}  // namespace

void check_failed_compiler(const exec::RunFacts& facts, const exec::RunLimits& limits,
                           std::string_view output, exec::Tier tier) {
  if (ended_by_outside_signal(facts)) throw MachineError("the compiler was killed from outside");
  const Messages messages = parse_messages(output);
  if (std::ranges::none_of(messages, finds_mistake)) check_inherited_limits(facts, limits);
  for (const Message& message : messages) {
    if (!tells_of_machine_fault(message, tier)) continue;
    throw MachineError((tells_of_outside_signal(message) ? "the compiler was killed from outside: "
                                                         : "the machine stopped the compiler: ") +
                       excerpt(message.text, 300));
  }
}

bool blames_only(const source::Sources& sources, std::string_view output) {
  constexpr std::array kSignsOfLack = {
      "fatal error", "not found",     "not exist",   "cannot find mod",   "t find",
      "cannot open", "cannot access", "cannot read", "unresolved import", "denied"};
  const std::string said = lowercase(output);
  if (std::ranges::any_of(kSignsOfLack, [&](const char* sign) { return contains(said, sign); })) {
    return false;
  }
  Messages errors = parse_messages(output);
  std::erase_if(errors, [](const Message& one) { return one.severity != Severity::error; });
  return !errors.empty() && std::ranges::all_of(errors, [&](const Message& one) {
    return sources.files.contains(fs::path(one.place.file).lexically_normal());
  });
}

}  // namespace gauntlet::compile
