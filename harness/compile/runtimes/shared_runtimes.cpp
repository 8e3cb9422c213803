// The server reads the requests of compile/batch.hpp. For each it writes two frames: the output,
// and the CPU and wall seconds as text.
#include "compile/runtimes/shared_runtimes.hpp"

#include <algorithm>

#include "compile/runtimes/java_helpers.hpp"
#include "embedded/runtimes/run_cases.py.hpp"
#include "support/frames.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

constexpr const char* kJavaClassesFolder = ".runtime";

// Time in a batch is lost if an input does not end in it. This keeps the loss to a few starts of
// the runtime.
double longest_batch_seconds(source::Runtime runtime) {
  return runtime == source::Runtime::jvm ? 1.0 : 0.3;
}

void lower_limits(source::Runtime runtime, exec::RunLimits& limits) {
  limits.cpu_seconds = std::min(limits.cpu_seconds / 2, longest_batch_seconds(runtime));
  limits.wall_seconds = 2 * limits.cpu_seconds + 0.25;
  limits.memory_kib /= 2;
  limits.output_bytes = std::min<std::int64_t>(limits.output_bytes / 2, 16 * kMebibyte);
  limits.processes = runtime == source::Runtime::cpython ? 2 : 1;
}

// A batch that was stopped for its time or its output still stands for the items that it finished.
bool stayed_within(const exec::RunFacts& facts, const exec::RunLimits& limits) {
  using enum exec::Ending;
  constexpr double kMostOvershoot = 1.5;
  return has(std::vector{exited, cpu_limit, wall_limit, output_limit}, facts.ending) &&
         facts.cpu_seconds <= kMostOvershoot * limits.cpu_seconds &&
         facts.memory_kib <= limits.memory_kib;
}

std::vector<SharedRun> runs_in(std::vector<std::string> frames, const exec::RunFacts& batch) {
  std::vector<SharedRun> runs;
  for (std::size_t i = 0; i + 1 < frames.size(); i += 2) {
    const std::vector<std::string> times = split_words(frames[i + 1]);
    if (times.size() != 2) break;
    const auto seconds = [](const std::string& text, double most) {
      return std::clamp(parse_number(text).value_or(most), 0.0, most);
    };
    runs.push_back({std::move(frames[i]),
                    {.cpu_seconds = seconds(times[0], batch.cpu_seconds),
                     .wall_seconds = seconds(times[1], batch.wall_seconds),
                     .memory_kib = batch.memory_kib,
                     .program_path = batch.program_path}});
  }
  return runs;
}

}  // namespace

std::vector<SharedRun> SharedRuntimes::run(const Program& program, const Limits& limits,
                                           std::span<const BatchItem> items) {
  exec::Command command = command_for(program, limits);
  lower_limits(program.runtime, command.limits);
  command.input.text = batch_requests(items);
  try {
    if (!turn_into_server(program, {embedded::runtimes_run_cases_py, "gauntlet.RunCases"},
                          command)) {
      return {};
    }
    const auto run = sandbox_.start(command);
    const std::string replies = read_all(*run, command.limits.output_bytes);
    const exec::RunFacts facts = run->finish();
    if (!stayed_within(facts, command.limits)) return {};
    std::vector<SharedRun> runs = runs_in(frames_of(replies), facts);
    runs.resize(std::min(runs.size(), items.size()));
    return runs;
  } catch (const MachineError&) {
    return {};
  }
}

// The runtime keeps the options that the language's `run` gives it.
bool SharedRuntimes::turn_into_server(const Program& program, const Server& server,
                                      exec::Command& command) {
  std::vector<std::string>& words = command.arguments;
  if (program.runtime == source::Runtime::cpython) {
    if (!words.back().starts_with("{program}/")) return false;
    words.insert(words.end() - 1, {"-c", exec::as_literal(server.python_source)});
    return true;
  }
  const bool is_plain = program.runtime == source::Runtime::jvm && words.size() > 3 &&
                        words.end()[-3] == "-cp" && words.end()[-2] == "{program}";
  if (!is_plain || java_classes().empty()) return false;
  words.insert(words.end() - 2, {kJavaClassesFolder, server.java_class});
  command.files.insert(java_classes().begin(), java_classes().end());
  return true;
}

const Files& SharedRuntimes::java_classes() {
  const std::scoped_lock lock(mutex_);
  if (java_classes_) return *java_classes_;
  Files& classes = java_classes_.emplace();
  const auto& languages = toolchains_.languages();
  const auto java = std::ranges::find(languages, source::Runtime::jvm, &source::Language::runtime);
  const fs::path folder = java_helpers(store_, sandbox_, *java, toolchains_.find(*java));
  if (folder.empty()) return classes;
  for (const fs::path& name : files_below(folder)) {
    classes[kJavaClassesFolder / name] = Content::of_text(read_file(folder / name));
  }
  return classes;
}

}  // namespace gauntlet::compile
