#include "judge/attempt.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>

#include "compile/trusted_run.hpp"
#include "judge/evidence/evidence.hpp"
#include "judge/impossible_cases.hpp"
#include "judge/tool_checks.hpp"
#include "judge/transcript.hpp"
#include "model/problem.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

// Passes a program's output on, and keeps the copies that were asked for.
class OutputTap final : public ByteSource {
 public:
  OutputTap(ByteSource& source, const CaseJob& job, std::string& start)
      : source_(source),
        start_(start),
        start_limit_(job.wants_start ? kMebibyte : kLongestTranscript + 4) {
    if (job.keep_output.empty()) return;
    fs::create_directories(job.keep_output.parent_path());
    copy_ = open_file(job.keep_output, O_WRONLY | O_CREAT | O_TRUNC);
  }

  std::size_t read(std::span<char> buffer) override {
    const std::string_view chunk(buffer.data(), source_.read(buffer));
    start_.append(chunk.substr(0, start_limit_ - start_.size()));
    if (copy_) write_all(copy_.get(), chunk);
    return chunk.size();
  }

  void drain() {
    for_each_chunk(*this, [](std::string_view /*already copied*/) {});
  }

 private:
  ByteSource& source_;
  std::string& start_;
  std::size_t start_limit_;
  Fd copy_;
};

// Holds an output for a checker: in memory while it is small, and with CRLF turned into LF.
class Spool {
 public:
  explicit Spool(const Store& store) : store_(store) {}

  void fill(ByteSource& source) {
    Fd file;
    for_each_chunk(source, [&](std::string_view chunk) {
      if (chunk.starts_with('\n') && content_.text.ends_with('\r')) content_.text.pop_back();
      content_.text += replace_all(chunk, "\r\n", "\n");
      if (content_.text.size() <= kMebibyte) return;
      if (!file) {
        content_.file = folder_.emplace(store_.scratch()).path() / "output";
        file = open_file(content_.file, O_WRONLY | O_CREAT);
      }
      // The last byte waits for the next chunk, in case it is half of a CRLF.
      write_all(file.get(), std::string_view(content_.text).substr(0, content_.text.size() - 1));
      content_.text.erase(0, content_.text.size() - 1);
    });
    if (file) write_all(file.get(), std::exchange(content_.text, ""));
  }

  const Content& content() const { return content_; }

 private:
  const Store& store_;
  std::optional<TempDir> folder_;
  Content content_;
};

// A run that has already ended, in a batch. It has no working folder of its own.
class EndedRun final : public exec::Run {
 public:
  explicit EndedRun(const compile::SharedRun& run) : output_(run.output), facts_(run.facts) {}

  std::size_t read(std::span<char> buffer) override { return output_.read(buffer); }
  exec::RunFacts finish() override { return facts_; }
  void cancel() override {}
  int descriptor() const override { return -1; }
  fs::path scratch() const override { return "/dev/null"; }

 private:
  TextSource output_;
  const exec::RunFacts& facts_;
};

std::unique_ptr<exec::Run> start_run(const CaseJob& job, const exec::Command& command) {
  if (job.shared_run != nullptr) return std::make_unique<EndedRun>(*job.shared_run);
  return job.context.executor.start(command);
}

bool ran_out_of_memory(const compile::Program& program, const exec::RunFacts& facts) {
  return std::ranges::any_of(program.out_of_memory, [&](const std::string& sign) {
    return contains(facts.error_output, sign);
  });
}

Verdict verdict_of(exec::Ending ending) {
  switch (ending) {
    case exec::Ending::cpu_limit:
    case exec::Ending::wall_limit:
      return Verdict::TLE;
    case exec::Ending::memory_limit:
      return Verdict::MLE;
    case exec::Ending::output_limit:
    case exec::Ending::scratch_limit:
      return Verdict::OLE;
    default:
      return Verdict::RTE;
  }
}

}  // namespace

bool may_print_own_path(const Case& test) {
  return !test.run.name.empty() && (!test.run.arguments.empty() || !test.run.shell_line.empty() ||
                                    !test.want.is_only_an_answer());
}

std::optional<Assessment> assess_ending(const compile::Program& program, exec::RunFacts facts,
                                        const exec::RunLimits& limits, const ExitRule& exit) {
  if (facts.ending == exec::Ending::not_started) {
    // A program that could not start is the student's fault only if it is their own broken
    // executable.
    const bool own_fault = !program.is_project &&
                           program.arguments.front().starts_with("{program}") &&
                           (facts.code == ENOEXEC || facts.code == ENOENT);
    if (!own_fault) throw MachineError("the program " + exec::describe_ending(facts, limits));
  }
  const bool ended_by_itself =
      facts.ending == exec::Ending::exited || facts.ending == exec::Ending::signalled;
  const bool failed = ended_by_itself && !facts.exited_with(0);
  if (failed && facts.refused_kib > limits.memory_kib) {
    return Assessment{Verdict::MLE, 0,
                      fmt::format("the program asked for {} MiB at once; the limit is {} MiB",
                                  facts.refused_kib >> 10, limits.memory_kib >> 10)};
  }
  if (failed && ran_out_of_memory(program, facts)) {
    return Assessment{
        Verdict::MLE, 0,
        fmt::format("the program ran out of memory; the limit is {} MiB", limits.memory_kib >> 10)};
  }
  if (ended_by_itself && facts.cpu_seconds > limits.cpu_seconds) {
    facts.ending = exec::Ending::cpu_limit;
  }
  if (facts.ending == exec::Ending::exited && exit.allows(facts.code)) return std::nullopt;
  // A project's command, such as a test runner, gives its verdict by its exit code.
  if (facts.ending == exec::Ending::exited && (!exit.allows(0) || program.is_project)) {
    const bool any_other = exit.kind == ExitRule::Kind::nonzero;
    return Assessment{Verdict::WA, 0,
                      fmt::format("the exit code is {}, and must {}be {}", facts.code,
                                  any_other ? "not " : "", exit.code)};
  }
  return Assessment{verdict_of(facts.ending), 0,
                    "the program " + exec::describe_ending(facts, limits)};
}

Attempt attempt_case(const CaseJob& job, double overtime) {
  return job.test.probe.under_memcheck ? attempt_under_memcheck(job, overtime)
                                       : attempt_probe(job, overtime);
}

Attempt attempt_probe(const CaseJob& job, double overtime) {
  switch (job.test.probe.kind) {
    case Probe::Kind::unit_test:
      return attempt_unit_test(job, overtime);
    case Probe::Kind::forbid:
    case Probe::Kind::require:
      return attempt_rule(job);
    case Probe::Kind::command:
      return attempt_command(job);
    case Probe::Kind::output:
      break;
  }
  if (job.test.check.drives_submission()) return attempt_passes(job, overtime);
  return attempt_run(job, job.test.run.input, overtime, [&](const Content& output) {
    return check_output(job.context, job.test, output, &job.program);
  });
}

Attempt attempt_run(const CaseJob& job, const Content& input, double overtime,
                    const std::function<Assessment(const Content&)>& run_checker) {
  const Case& test = job.test;
  exec::Command command = compile::command_for(job.program, test.limits);
  compile::add_invocation(command, test.run, input);
  const std::string& output_file = test.run.file_io.output;

  Attempt attempt{.limits = command.limits};
  command.limits.cpu_seconds *= overtime;

  Spool spool(job.context.store);
  const bool by_checker = asks_checker(test);
  const auto take_output = [&](ByteSource& source) {
    OutputTap output(source, job, attempt.output_start);
    if (by_checker) {
      spool.fill(output);
    } else {
      attempt.assessment = compare_output(test, output);
    }
    output.drain();
  };
  const bool streams = output_file.empty() && !may_print_own_path(test);
  std::optional<std::string> output;
  Assessment others;
  {
    const auto run = start_run(job, command);
    if (streams) take_output(*run);
    if (!streams && output_file.empty()) output = read_all(*run);
    attempt.facts = without_shell(run->finish(), test);
    if (job.after_run) job.after_run(*run);
    if (!output_file.empty()) output = run->read_file(output_file, command.limits.scratch_bytes);
    others = check_errors_and_files(job, *run, attempt.facts);
  }
  if (output) {
    const std::string text =
        compile::with_usual_name(*output, job.program, test.run, attempt.facts);
    TextSource source(text);
    take_output(source);
  }

  auto failure = assess_ending(job.program, attempt.facts, attempt.limits, test.want.exit);
  if (test.want.passing_exit && !assess_ending(job.program, attempt.facts, attempt.limits,
                                               {.code = *test.want.passing_exit})) {
    attempt.assessment = {};
  } else if (failure) {
    // A checker is not asked, since it need not cope with the output of a failed run.
    const bool was_right = !by_checker && !job.program.is_project && (streams || output) &&
                           others.verdict == Verdict::AC &&
                           attempt.assessment.verdict == Verdict::AC;
    if (was_right && failure->verdict == Verdict::RTE &&
        attempt.facts.ending == exec::Ending::exited) {
      failure->message +=
          "; its output was right, but the exit code must be 0 (in C and C++, main must return 0)";
    }
    attempt.assessment = std::move(*failure);
  } else if (!streams && !output) {
    attempt.assessment = {Verdict::WA, 0, "the program must " + file_demand(test.run.file_io)};
  } else if (attempt.assessment.verdict == Verdict::AC && others.verdict != Verdict::AC) {
    attempt.assessment = std::move(others);
  } else if (by_checker) {
    attempt.assessment = run_checker(spool.content());
  }
  if (attempt.assessment.verdict != Verdict::AC) {
    compile::check_machine(attempt.facts);
    compile::check_inherited_limits(attempt.facts, attempt.limits);
  }
  if (attempt.assessment.verdict == Verdict::OLE) {
    if (const auto reason = why_answer_does_not_fit(job.test)) {
      attempt.assessment = {Verdict::JE, 0, *reason + ", so a right program may fail this case"};
    }
  }
  return attempt;
}

}  // namespace gauntlet::judge
