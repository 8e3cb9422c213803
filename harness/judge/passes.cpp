// Problems whose checker talks to the submission, or has it run several times, or both.
#include "judge/attempt.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>

#include <algorithm>

#include "compile/trusted_run.hpp"
#include "exec/sandbox/child_process.hpp"
#include "judge/checker.hpp"
#include "support/interrupt.hpp"

namespace gauntlet::judge {
namespace {

// How much longer a submission may wait for a checker that was seen to be slow.
constexpr double kSlowCheckerSeconds = 10;

// Waits for `run` to end. Meanwhile it empties `unread`, so that a writer whose partner has gone
// neither blocks nor dies of SIGPIPE.
void drain_until_end(const exec::Run& run, const Fd& unread) {
  pollfd events[] = {{run.descriptor(), POLLIN, 0},
                     {unread.get(), POLLIN, 0},
                     {interrupt_descriptor(), POLLIN, 0}};
  ::fcntl(unread.get(), F_SETFL, O_NONBLOCK);
  while (events[0].revents == 0) {
    ::poll(events, std::size(events), -1);
    check_interrupt();
    char buffer[65536];
    if (events[1].revents != 0 && ::read(unread.get(), buffer, sizeof buffer) == 0) {
      events[1].fd = -1;
    }
  }
}

// Whether the run has closed its output because it ends, and not to wait for a reply.
bool is_ending(const exec::Run& run, const Fd& output) {
  constexpr int kReportMilliseconds = 500;
  pollfd closed{output.get(), 0, 0};
  pollfd ended{run.descriptor(), POLLIN, 0};
  return ::poll(&closed, 1, 0) > 0 && ::poll(&ended, 1, kReportMilliseconds) > 0;
}

// Waits for either to end, and says whether the second has.
bool second_ends_first(const exec::Run& first, const exec::Run& second) {
  pollfd events[] = {{first.descriptor(), POLLIN, 0},
                     {second.descriptor(), POLLIN, 0},
                     {interrupt_descriptor(), POLLIN, 0}};
  while (events[0].revents == 0 && events[1].revents == 0) {
    ::poll(events, std::size(events), -1);
    check_interrupt();
  }
  return events[1].revents != 0;
}

class Passes {
 public:
  Passes(const CaseJob& job, double overtime)
      : job_(job),
        checker_(job.test.check.checker.value()),
        overtime_(overtime),
        call_(job.context, job.test, &job.program) {}

  Attempt run() {
    Content input = job_.test.run.input;
    exec::RunFacts most;
    for (int pass = 1;; ++pass) {
      Attempt attempt = checker_.interactive ? converse_patiently(input) : run_then_check(input);
      feedback_ = std::exchange(next_feedback_, {});
      most.cpu_seconds = std::max(most.cpu_seconds, attempt.facts.cpu_seconds);
      most.memory_kib = std::max(most.memory_kib, attempt.facts.memory_kib);
      attempt.facts.cpu_seconds = most.cpu_seconds;
      attempt.facts.memory_kib = most.memory_kib;
      Assessment& assessment = attempt.assessment;
      if (assessment.verdict != Verdict::AC && checker_.passes > 1) {
        assessment.message = fmt::format("pass {}: {}", pass, assessment.message);
      }
      if (assessment.verdict != Verdict::AC || !next_input_) return attempt;
      if (pass == checker_.passes) {
        assessment = {Verdict::JE, 0,
                      fmt::format("the checker asked for more than {} passes", pass)};
        return attempt;
      }
      input = *next_input_;
    }
  }

 private:
  Assessment hear_checker(const exec::Command& command, exec::Run& checker) {
    if (checker_.interactive) checker_facts_ = checker.finish();
    Assessment assessment = checker_.interactive ? call_.assess(command, checker, checker_facts_)
                                                 : call_.hear(command, checker);
    next_feedback_.clear();
    next_input_.reset();
    const fs::path folder = checker.scratch() / "feedback";
    if (checker_.passes == 1 || !fs::is_directory(fs::symlink_status(folder))) return assessment;
    for (const fs::path& name : files_below(folder)) {
      Content content = Content::of_text(read_file(folder / name));
      (name == "nextpass.in" ? next_input_.emplace() : next_feedback_["feedback" / name]) =
          std::move(content);
    }
    return assessment;
  }

  Attempt run_then_check(const Content& input) {
    return attempt_run(job_, input, overtime_, [&](const Content& output) {
      const exec::Command command = call_.command(input, &output, feedback_);
      const auto checker = job_.context.executor.start(command);
      return hear_checker(command, *checker);
    });
  }

  // Time spent waiting for a slow checker is not the submission's, so the case runs again with more
  // time. The extra time has a limit, because a submission may ask questions for ever.
  Attempt converse_patiently(const Content& input) {
    Attempt attempt = converse(input, 0);
    const bool checker_was_slow = checker_facts_.cpu_seconds > attempt.limits.wall_seconds / 10;
    if (attempt.facts.ending != exec::Ending::wall_limit || !checker_was_slow) return attempt;
    return converse(input, kSlowCheckerSeconds);
  }

  Attempt converse(const Content& input, double extra_seconds) {
    exec::Command ours = compile::command_for(job_.program, job_.test.limits);
    compile::add_invocation(ours, job_.test.run, {});
    ours.limits.wall_seconds += extra_seconds;
    Attempt attempt{.limits = ours.limits};
    ours.limits.cpu_seconds *= overtime_;
    exec::Command theirs = call_.command(input, nullptr, feedback_);
    theirs.limits.wall_seconds += ours.limits.wall_seconds;

    exec::Pipe questions = exec::pipe_between(ours, theirs);
    exec::Pipe replies = exec::pipe_between(theirs, ours);
    theirs.may_close_output = true;
    const auto checker = job_.context.executor.start(theirs);
    const auto submission = job_.context.executor.start(ours);
    replies.writer.reset();

    // The checker learns of the submission's end only here, so an earlier end is its own.
    const bool submission_ended = second_ends_first(*checker, *submission);
    const bool checker_ended_first = !submission_ended || is_ending(*checker, replies.reader);
    questions.writer.reset();
    if (submission_ended) drain_until_end(*checker, replies.reader);
    attempt.assessment = hear_checker(theirs, *checker);
    if (attempt.assessment.verdict != Verdict::AC) submission->cancel();
    drain_until_end(*submission, questions.reader);
    attempt.facts = submission->finish();
    blame_first_failure(attempt, checker_ended_first);
    return attempt;
  }

  // Whichever side fails first makes the other fail, so only that one counts.
  void blame_first_failure(Attempt& attempt, bool checker_ended_first) const {
    exec::RunFacts& facts = attempt.facts;
    const bool overran = facts.cpu_seconds > attempt.limits.cpu_seconds;
    if (facts.ending == exec::Ending::cancelled && overran) facts.ending = exec::Ending::cpu_limit;
    const bool checker_failed_first =
        attempt.assessment.verdict != Verdict::AC && checker_ended_first;
    if (facts.ending == exec::Ending::cancelled || (checker_failed_first && !overran)) return;
    if (auto failure = assess_ending(job_.program, facts, attempt.limits)) {
      compile::check_machine(facts);
      compile::check_inherited_limits(facts, attempt.limits);
      attempt.assessment = std::move(*failure);
      if (facts.ending == exec::Ending::wall_limit) {
        attempt.assessment.message += "; does it flush its output?";
      }
    }
  }

  const CaseJob& job_;
  const Checker& checker_;
  double overtime_;
  CheckerCall call_;
  Files feedback_;
  Files next_feedback_;
  std::optional<Content> next_input_;
  exec::RunFacts checker_facts_;
};

}  // namespace

Attempt attempt_passes(const CaseJob& job, double overtime) { return Passes(job, overtime).run(); }

}  // namespace gauntlet::judge
