#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>

#include <cerrno>

#include "exec/sandbox/run_state.hpp"
#include "support/error.hpp"
#include "support/interrupt.hpp"

namespace gauntlet::exec {
namespace {

// A sealed copy in memory. Unlike a pipe it can be mapped and reopened; unlike the case's own file
// it cannot be overwritten through /dev/stdin.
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

void Run::State::begin(const Command& command) {
  limits = command.limits;
  const Fd input = command.input_descriptor < 0 ? sealed_copy(command.input) : Fd();
  if (command.output_descriptor < 0) {
    // We keep the write end too, so that the program's exit does not wake us before the reply.
    output = make_pipe();
    ::fcntl(output.reader.get(), F_SETFL, O_NONBLOCK);
  }
  const int input_descriptor = input ? input.get() : command.input_descriptor;
  const int output_descriptor = output.writer ? output.writer.get() : command.output_descriptor;
  // So that a program running as another user can open /dev/stdin and /dev/stdout.
  if (!input) ::fchmod(input_descriptor, 0666);
  ::fchmod(output_descriptor, 0666);
  runner->begin(command, input_descriptor, output_descriptor);
}

void Run::State::wait() {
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

Run::Run(std::unique_ptr<State> state) : state_(std::move(state)) {}
Run::Run(Run&&) noexcept = default;
Run::~Run() = default;

std::size_t Run::read(std::span<char> buffer) {
  State& state = *state_;
  if (!std::exchange(state.waited, true)) state.wait();
  while (state.output.reader && state.output_bytes <= state.limits.output_bytes) {
    const ssize_t size = ::read(state.output.reader.get(), buffer.data(), buffer.size());
    if (size > 0) {
      state.output_bytes += size;
      if (state.output_bytes > state.limits.output_bytes) cancel();
      return static_cast<std::size_t>(size);
    }
    if (state.facts) break;
    state.wait();
  }
  return 0;
}

RunFacts Run::finish() {
  for_each_chunk(*this, [](std::string_view /*unread*/) {});
  while (!state_->facts) state_->wait();
  RunFacts facts = *state_->facts;
  if (state_->output_bytes > state_->limits.output_bytes) facts.ending = Ending::output_limit;
  facts.approximate = state_->limits.processes > 1;
  return facts;
}

void Run::cancel() {
  if (!state_->facts) state_->runner->cancel();
}

int Run::descriptor() const { return state_->runner->socket(); }

fs::path Run::scratch() const { return state_->runner->scratch(); }

std::optional<std::string> Run::read_file(const fs::path& name, std::size_t limit) const {
  fs::path path = scratch();
  std::error_code unreadable;
  for (const fs::path& part : name) {
    path /= part;
    if (fs::is_symlink(path, unreadable)) return std::nullopt;
  }
  if (!fs::is_regular_file(path, unreadable)) return std::nullopt;
  return read_file_start(path, limit);
}

}  // namespace gauntlet::exec
