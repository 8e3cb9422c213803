#include "exec/command.hpp"

#include <fmt/core.h>

#include <csignal>
#include <cstring>
#include <system_error>

#include "support/text.hpp"

namespace gauntlet::exec {
namespace {

constexpr const char* kLiteralBrace = "{brace}";

std::string describe_signal(int signal) {
  switch (signal) {
    case SIGSEGV:
      return "SIGSEGV (invalid memory access, such as an index out of range or a null pointer)";
    case SIGBUS:
      return "SIGBUS (invalid memory access)";
    case SIGFPE:
      return "SIGFPE (arithmetic error, such as an integer divided by zero)";
    case SIGABRT:
      return "SIGABRT (it aborted: a failed assertion, an uncaught exception or a corrupt heap)";
    case SIGILL:
      return "SIGILL (illegal instruction, as when a function ends without returning a value)";
    case SIGSYS:
      return "SIGSYS (a forbidden system call: a 32-bit one, or sending SIGKILL)";
    case SIGPIPE:
      return "SIGPIPE (it wrote to a pipe that nobody was reading)";
    default:
      const char* const name = ::sigabbrev_np(signal);
      if (name == nullptr) return fmt::format("signal {}", signal);
      return fmt::format("SIG{} ({})", name, lowercase(::sigdescr_np(signal)));
  }
}

std::string in_mebibytes(std::int64_t bytes) {
  return format_number(static_cast<double>(bytes) / kMebibyte) + " MiB";
}

}  // namespace

std::string as_literal(std::string_view text) { return replace_all(text, "{", kLiteralBrace); }

std::string restore_literals(std::string_view argument) {
  return replace_all(argument, kLiteralBrace, "{");
}

std::string describe_ending(const RunFacts& facts, const RunLimits& limits) {
  switch (facts.ending) {
    case Ending::exited:
      return fmt::format("exited with code {}", facts.code);
    case Ending::signalled:
      return "was killed by " + describe_signal(facts.code);
    case Ending::cpu_limit:
      return fmt::format("used more than its {} s of CPU time",
                         format_number(limits.cpu_seconds, 3));
    case Ending::wall_limit:
      return fmt::format(
          "was stopped by the wall clock after {} s, with {} s of CPU time used: it was sleeping "
          "or waiting",
          format_number(facts.wall_seconds), format_number(facts.cpu_seconds));
    case Ending::memory_limit:
      return fmt::format("used {} of memory, and the limit is {}",
                         in_mebibytes(facts.memory_kib << 10),
                         in_mebibytes(limits.memory_kib << 10));
    case Ending::output_limit:
      return "printed more than " + in_mebibytes(limits.output_bytes);
    case Ending::scratch_limit:
      return fmt::format("filled its scratch folder, which holds {} in 10,000 files",
                         in_mebibytes(limits.scratch_bytes));
    case Ending::task_limit:
      return "started too many processes or threads";
    case Ending::starved:
      return "got almost no CPU time, because the machine is overloaded";
    case Ending::cancelled:
      return "was stopped";
    case Ending::not_started:
      break;
  }
  return "could not be started: " + std::generic_category().message(facts.code);
}

}  // namespace gauntlet::exec
