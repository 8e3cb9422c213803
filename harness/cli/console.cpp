#include "cli/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <mutex>

#include "support/installation.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::cli {
namespace {

// The state of the progress line. It is global, because there is only one standard error.
class StatusLine {
 public:
  static StatusLine& instance() {
    static StatusLine line;
    return line;
  }

  void show(std::string_view activity, std::size_t done, std::size_t total) {
    using namespace std::chrono_literals;
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (now - shown_at_ < (is_terminal_ ? 200ms : 10s)) return;
    shown_at_ = now;
    const std::string text =
        fmt::format("{}: {} of {}", excerpt(printable_line(activity), 56), done, total);
    std::fputs((is_terminal_ ? "\r\033[K" + text : text + "\n").c_str(), stderr);
    is_drawn_ = is_terminal_;
  }

  void erase() {
    const std::lock_guard lock(mutex_);
    if (std::exchange(is_drawn_, false)) std::fputs("\r\033[K", stderr);
  }

 private:
  std::mutex mutex_;
  bool is_terminal_ = ::isatty(STDERR_FILENO) == 1 && environment_variable("TERM") != "dumb";
  bool is_drawn_ = false;
  std::chrono::steady_clock::time_point shown_at_ = std::chrono::steady_clock::now();
};

void print_labelled(std::string_view label, std::string_view message) {
  StatusLine::instance().erase();
  std::fputs(fmt::format("{}: {}\n", label, printable(message)).c_str(), stderr);
}

}  // namespace

void show_progress(std::string_view activity, std::size_t done, std::size_t total) {
  StatusLine::instance().show(activity, done, total);
}

void print(std::string_view text) {
  StatusLine::instance().erase();
  const bool written = std::fwrite(text.data(), 1, text.size(), stdout) == text.size();
  // A reader such as `head` may stop early; a full disk must not pass unnoticed.
  if ((std::fflush(stdout) != 0 || !written) && errno != EPIPE) throw_errno("write the output");
}

void print_news(std::string_view message) { print_labelled("gauntlet", message); }

void print_warning(const Diagnostic& warning) { print_labelled("warning", describe(warning)); }

void print_error(std::string_view message) { print_labelled("error", message); }

}  // namespace gauntlet::cli
