#include "exec/sandbox/resident.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <chrono>

#include "exec/sandbox/runner_link.hpp"
#include "exec/sandbox/turns.hpp"
#include "support/error.hpp"
#include "support/frames.hpp"
#include "support/interrupt.hpp"

namespace gauntlet::exec {

Resident::Resident(std::unique_ptr<RunnerLink> runner, Turns& turns, Command command)
    : runner_(std::move(runner)), turns_(turns) {
  int ends[2];
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    throw_errno("make a socket pair");
  }
  socket_ = Fd(ends[0]);
  const Fd far_end(ends[1]);
  command.limits.wall_seconds = 1e9;
  runner_->begin(command, far_end.get(), far_end.get());
}

Resident::~Resident() = default;

std::optional<std::string> Resident::ask(const std::map<std::string, Content>& files,
                                         std::string_view request, double seconds) {
  using namespace std::chrono;
  const auto turn = turns_.shared();
  runner_->clean();
  runner_->place_files(files);
  std::string unsent;
  append_frame(unsent, request);
  std::string received;
  const auto deadline = steady_clock::now() + duration<double>(seconds);
  while (received.size() < kMebibyte) {
    pollfd events[] = {{socket_.get(), unsent.empty() ? short{POLLIN} : short{POLLOUT}, 0},
                       {runner_->socket(), POLLIN, 0},
                       {interrupt_descriptor(), POLLIN, 0}};
    const auto left = duration_cast<milliseconds>(deadline - steady_clock::now()).count();
    if (left <= 0) break;
    ::poll(events, std::size(events), static_cast<int>(left));
    check_interrupt();
    if (events[1].revents != 0) break;
    if (events[0].revents == 0) continue;
    char buffer[65536];
    const ssize_t size = unsent.empty() ? ::recv(socket_.get(), buffer, sizeof buffer, MSG_DONTWAIT)
                                        : ::send(socket_.get(), unsent.data(), unsent.size(),
                                                 MSG_DONTWAIT | MSG_NOSIGNAL);
    if (size <= 0) break;
    if (unsent.empty()) received.append(buffer, static_cast<std::size_t>(size));
    unsent.erase(0, static_cast<std::size_t>(size));
    if (auto frames = frames_of(received); !frames.empty()) return std::move(frames.front());
  }
  return std::nullopt;
}

fs::path Resident::scratch() const { return runner_->scratch(); }

}  // namespace gauntlet::exec
