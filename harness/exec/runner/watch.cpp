#include "exec/runner/watch.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <optional>

#include "exec/protocol/channel.hpp"
#include "exec/runner/intercepted.hpp"
#include "exec/runner/oversized.hpp"
#include "exec/runner/spawn.hpp"
#include "exec/runner/system.hpp"
#include "exec/runner/usage.hpp"

namespace gauntlet::exec {
namespace {

// However busy the machine is, a run is given up after this many times its wall limit.
constexpr double kStarvationFactor = 10;

// Drains standard error, and keeps its start and its end.
class ErrorStream {
 public:
  ErrorStream() {
    int ends[2];
    must(::pipe2(ends, O_CLOEXEC), "make a pipe");
    reader_ = Fd(ends[0]);
    writer_ = Fd(ends[1]);
    ::fcntl(reader_.get(), F_SETFL, O_NONBLOCK);
    ::fchmod(writer_.get(), 0622);  // so that another user can open /dev/stderr
  }

  int reader() const { return reader_.get(); }
  int writer() const { return writer_.get(); }

  // One read empties a pipe of the standard size.
  void drain() {
    char buffer[65536];
    const ssize_t size = ::read(reader_.get(), buffer, sizeof buffer);
    if (size <= 0) return;
    std::string_view rest(buffer, static_cast<std::size_t>(size));
    const std::size_t for_start = std::min(rest.size(), kKeptAtStart - start_.size());
    start_.append(rest.substr(0, for_start));
    end_.append(rest.substr(for_start));
    if (end_.size() > kKeptAtEnd) {
      end_.erase(0, end_.size() - kKeptAtEnd);
      cut_ = true;
    }
  }

  std::string excerpt() const { return start_ + (cut_ ? "\n[…]\n" : "") + end_; }

 private:
  static constexpr std::size_t kKeptAtStart = 32 << 10;
  static constexpr std::size_t kKeptAtEnd = 8 << 10;

  Fd reader_;
  Fd writer_;
  std::string start_;
  std::string end_;
  bool cut_ = false;
};

double total_seconds(const rusage& usage) {
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

// One run, from its start to the end of its last process.
class Watch {
 public:
  Watch(const Cell& cell, const Launch& launch, pid_t leader, double started_at)
      : cell_(cell),
        launch_(launch),
        leader_(leader),
        started_at_(started_at),
        whole_group_(launch.limits.processes > 1 || cell.tier == Tier::none),
        meter_(cell, leader, whole_group_) {}

  Reply wait(int socket, int child_signals, ErrorStream& errors) {
    pollfd events[] = {{child_signals, POLLIN, 0},
                       {errors.reader(), POLLIN, 0},
                       {socket, POLLIN, 0},
                       {cell_.intercepted_calls.get(), POLLIN, 0}};
    double next_sample = started_at_ + launch_.limits.sample_seconds;
    while (!status_) {
      const double pause = std::max(0.0, next_sample - seconds_on(CLOCK_MONOTONIC));
      const timespec timeout{0, static_cast<long>(pause * 1e9)};
      ::ppoll(events, std::size(events), &timeout, nullptr);
      if (events[0].revents != 0) reap_ended(child_signals);
      if (events[1].revents != 0) errors.drain();
      if (events[2].revents != 0) {
        // The judge has cancelled the run, or has died. The main loop will read which it was.
        events[2].fd = -1;
        stop(Ending::cancelled);
      }
      if (events[3].revents != 0) note_refusal(serve_intercepted_call(cell_));
      if (!status_ && seconds_on(CLOCK_MONOTONIC) >= next_sample) {
        enforce_limits();
        next_sample = seconds_on(CLOCK_MONOTONIC) + launch_.limits.sample_seconds;
      }
    }
    reply_.wall_seconds = seconds_on(CLOCK_MONOTONIC) - started_at_;
    if (whole_group_) {
      ::syscall(SYS_kill, -leader_, SIGKILL, cell_.pass);
      while (reap(-leader_, 0)) continue;
    }
    errors.drain();
    conclude(status_.value_or(0));
    return reply_;
  }

 private:
  bool reap(pid_t which, int options) {
    int status = 0;
    rusage usage{};
    const pid_t pid = ::wait4(which, &status, options | __WALL, &usage);
    if (pid <= 0) return false;
    reaped_cpu_seconds_ += total_seconds(usage);
    reply_.memory_kib = std::max<std::int64_t>(reply_.memory_kib, usage.ru_maxrss);
    if (pid == leader_) status_ = status;
    return true;
  }

  void reap_ended(int child_signals) {
    signalfd_siginfo signal{};
    must(::read(child_signals, &signal, sizeof signal), "learn of a child's end");
    while (!status_ && reap(-1, WNOHANG)) continue;
  }

  void stop(Ending why) {
    if (status_ || stopped_for_) return;
    stopped_for_ = why;
    kill_group(leader_, cell_.pass);
  }

  void note_refusal(std::uint64_t bytes) {
    reply_.refused_kib = std::max(reply_.refused_kib, static_cast<std::int64_t>(bytes >> 10));
  }

  void enforce_limits() {
    const RunLimits& limits = launch_.limits;
    const Usage usage = meter_.sample(reaped_cpu_seconds_, limits.memory_kib);
    reply_.cpu_seconds = std::max(reply_.cpu_seconds, usage.cpu_seconds);
    reply_.memory_kib = std::max(reply_.memory_kib, usage.memory_kib);
    const int most_processes = limits.processes > 1 ? limits.processes : kMostThreads;
    if (usage.threads > kMostThreads || usage.processes > most_processes) stop(Ending::task_limit);
    if (usage.memory_kib > limits.memory_kib) stop(Ending::memory_limit);
    if (usage.cpu_seconds > limits.cpu_seconds) stop(Ending::cpu_limit);
    if (meter_.scratch_is_full(limits.scratch_bytes)) stop(Ending::scratch_limit);

    const double wall = seconds_on(CLOCK_MONOTONIC) - started_at_;
    if (wall <= limits.wall_seconds || stopped_for_) return;
    reply_.waiting_seconds = std::max(reply_.waiting_seconds, meter_.waiting_seconds());
    if (wall - reply_.waiting_seconds > limits.wall_seconds) {
      // If the pipe is full, the program was waiting for the judge to read, for example because the
      // judge was suspended.
      pollfd output{launch_.streams[1], POLLOUT, 0};
      if (::poll(&output, 1, 0) == 0) reply_.waiting_seconds = wall;
      stop(Ending::wall_limit);
    }
    if (wall > kStarvationFactor * limits.wall_seconds) stop(Ending::starved);
  }

  void conclude(int status) {
    const RunLimits& limits = launch_.limits;
    const bool signalled = WIFSIGNALED(status);
    reply_.cpu_seconds = std::max(reply_.cpu_seconds, reaped_cpu_seconds_);
    reply_.code = signalled ? WTERMSIG(status) : WEXITSTATUS(status);
    reply_.ending = signalled ? Ending::signalled : Ending::exited;
    // This is how the kernel ends a program whose global arrays it cannot load.
    if (signalled && reply_.code == SIGSEGV && cell_.largest_request) {
      const std::uint64_t globals = largest_segment(launch_.arguments[0]);
      if (globals > *cell_.largest_request) note_refusal(globals);
    }
    // A program that ended by itself just before it was cancelled keeps its own ending.
    const bool killed = signalled && reply_.code == SIGKILL;
    if (stopped_for_ == Ending::cancelled && !killed) stopped_for_.reset();
    if (stopped_for_) {
      reply_.ending = *stopped_for_;
    } else if (reply_.memory_kib > limits.memory_kib) {
      reply_.ending = Ending::memory_limit;
    } else if (reply_.cpu_seconds > limits.cpu_seconds) {
      reply_.ending = Ending::cpu_limit;
    } else if ((signalled && reply_.code == SIGXFSZ) ||
               meter_.scratch_is_full(limits.scratch_bytes)) {
      reply_.ending = Ending::scratch_limit;
    }
  }

  const Cell& cell_;
  const Launch& launch_;
  pid_t leader_;
  double started_at_;
  bool whole_group_;
  Meter meter_;
  Reply reply_;
  double reaped_cpu_seconds_ = 0;
  std::optional<int> status_;
  std::optional<Ending> stopped_for_;
};

void serve_request(const Cell& cell, int socket, int child_signals, Message<Request>& request) {
  std::vector<char*> strings = strings_in(request.text);
  const std::uint32_t count = request.header.argument_count;
  strings.insert(strings.begin() + count, nullptr);
  strings.push_back(nullptr);
  ErrorStream errors;
  Launch launch{
      .arguments = strings.data(),
      .environment = &strings[count + 1],
      .streams = {request.descriptors[0].get(), request.descriptors[1].get(), errors.writer()},
      .limits = request.header.limits};

  const double started_at = seconds_on(CLOCK_MONOTONIC);
  const Spawned spawned = spawn(cell, launch);
  if (request.header.may_close_output) {
    request.descriptors[1].reset();
    launch.streams[1] = -1;
  }
  const Reply reply =
      spawned.pid < 0
          ? Reply{.ending = Ending::not_started, .code = spawned.error_number}
          : Watch(cell, launch, spawned.pid, started_at).wait(socket, child_signals, errors);
  send_message(socket, reply, errors.excerpt());
}

}  // namespace

void serve_requests(const Cell& cell, int socket) {
  sigset_t child_ended;
  ::sigemptyset(&child_ended);
  ::sigaddset(&child_ended, SIGCHLD);
  const Fd child_signals(must(::signalfd(-1, &child_ended, SFD_CLOEXEC), "watch for SIGCHLD"));
  while (auto request = receive_message<Request>(socket)) {
    if (request->header.argument_count == 0) continue;
    try {
      serve_request(cell, socket, child_signals.get(), *request);
    } catch (const std::exception& error) {
      send_message(socket, Reply{.runner_failed = true}, error.what());
      return;
    }
  }
}

}  // namespace gauntlet::exec
