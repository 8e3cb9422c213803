#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>

#include <cerrno>

#include "exec/sandbox/inherited_limits.hpp"
#include "exec/sandbox/run.hpp"
#include "support/cpu_time.hpp"
#include "support/error.hpp"
#include "support/interrupt.hpp"

namespace gauntlet::exec {
namespace {

// Copies the input to a sealed file in memory. A program can map and reopen it, which a pipe does
// not allow. It cannot overwrite it through /dev/stdin, which the case's own file would allow.
Fd sealed_copy(const Content& input) {
  Fd copy(::memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!copy) throw_errno("make a file in memory");
  for_each_chunk(*input.open(), [&](std::string_view chunk) { write_all(copy.get(), chunk); });
  // Before Linux 6.7, F_SEAL_WRITE also forbids read-only shared mappings.
  constexpr int kFixedSize = F_SEAL_SEAL | F_SEAL_SHRINK | F_SEAL_GROW;
  if (::fcntl(copy.get(), F_ADD_SEALS, kFixedSize | F_SEAL_FUTURE_WRITE) != 0 &&
      ::fcntl(copy.get(), F_ADD_SEALS, kFixedSize | F_SEAL_WRITE) != 0) {
    throw_errno("seal the input");
  }
  ::lseek(copy.get(), 0, SEEK_SET);
  return copy;
}

}  // namespace

void SandboxRun::begin(const Command& command) {
  limits = command.limits;
  const Fd input = command.input_descriptor < 0 ? sealed_copy(command.input) : Fd();
  if (command.output_descriptor < 0) {
    // We keep the write end too, so that the program's exit does not wake us before the reply.
    output = make_pipe();
    ::fcntl(output.reader.get(), F_SETFL, O_NONBLOCK);
  }
  const int input_descriptor = input ? input.get() : command.input_descriptor;
  const int output_descriptor = output.writer ? output.writer.get() : command.output_descriptor;
  // This lets a program that runs as another user open /dev/stdin and /dev/stdout.
  if (!input) ::fchmod(input_descriptor, 0666);
  ::fchmod(output_descriptor, 0666);
  runner->begin(command, input_descriptor, output_descriptor);
}

void SandboxRun::wait() {
  pollfd events[] = {{runner->socket(), POLLIN, 0},
                     {interrupt_descriptor(), POLLIN, 0},
                     {output.reader.get(), POLLIN, 0}};
  const bool overflowed = output_bytes > limits.output_bytes;
  ::poll(events, overflowed ? 2 : 3, -1);
  check_interrupt();
  if (events[0].revents == 0) return;
  facts = runner->end();
  turn.reset();
}

std::size_t SandboxRun::read(std::span<char> buffer) {
  if (!std::exchange(waited, true)) wait();
  while (output.reader && output_bytes <= limits.output_bytes) {
    const ssize_t size = ::read(output.reader.get(), buffer.data(), buffer.size());
    if (size > 0) {
      output_bytes += size;
      if (output_bytes > limits.output_bytes) cancel();
      return static_cast<std::size_t>(size);
    }
    if (facts) break;
    wait();
  }
  return 0;
}

RunFacts SandboxRun::finish() {
  for_each_chunk(*this, [](std::string_view /*unread*/) {});
  while (!facts) wait();
  RunFacts ended = *facts;
  // A program that sleeps or is blocked uses no processor time, but a search must still end.
  constexpr double kLongWaitSeconds = 0.2;
  const bool has_waited = ended.wall_seconds > kLongWaitSeconds + 20 * ended.cpu_seconds;
  charge_cpu_seconds(has_waited ? ended.wall_seconds : ended.cpu_seconds);
  if (output_bytes > limits.output_bytes) ended.ending = Ending::output_limit;
  ended.approximate = limits.processes > 1;
  ended.low_limits = describe_limits_behind(ended, limits);
  return ended;
}

void SandboxRun::cancel() {
  if (!facts) runner->cancel();
}

int SandboxRun::descriptor() const { return runner->socket(); }

fs::path SandboxRun::scratch() const { return runner->scratch(); }

}  // namespace gauntlet::exec
