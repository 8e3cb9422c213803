// A request is the compiler's arguments, each ending in NUL. The reply is "+" if the program
// compiled and otherwise "-", then for javac the CPU milliseconds that it took, a space and its
// messages.
#include "compile/runtimes/resident_compilers.hpp"

#include <algorithm>
#include <optional>

#include "compile/runtimes/java_helpers.hpp"
#include "embedded/runtimes/compile_files.py.hpp"
#include "support/cpu_time.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::compile {
namespace {

// A compiler that passes any of these is ended, and the next program gets a new one.
constexpr double kLongestRequestSeconds = 5;
constexpr double kLifetimeCpuSeconds = 600;
constexpr std::int64_t kResidentMemoryMib = 320;

// A command in two parts: how its runtime is started, and what the compiler in it is told.
struct SplitCommand {
  std::vector<std::string> launcher;
  std::vector<std::string> arguments;
};

// javac runs the plug-ins that it finds on its class path, and some options name code too.
bool could_make_javac_run_code(const Compilation& job) {
  static const auto harmless = split_words(
      "-Xlint -Werror -g -nowarn -deprecation -parameters --release -source -target "
      "-XDstringConcat");
  const auto is_harmless = [](const std::string& flag) {
    const auto begins = [&](const std::string& start) { return flag.starts_with(start); };
    return std::ranges::any_of(harmless, begins) || parse_number(flag);
  };
  return !std::ranges::all_of(job.flags, is_harmless) ||
         std::ranges::any_of(job.sources.files, [](const auto& file) {
           return contains(file.first, "META-INF") || file.first.ends_with(".class");
         });
}

std::optional<SplitCommand> split_command(const Compilation& job,
                                          const std::vector<std::string>& words) {
  if (words.empty() || !std::ranges::all_of(words, is_valid_utf8)) return std::nullopt;
  if (job.language.runtime == source::Runtime::cpython) {
    const auto module = std::ranges::find(words, "-m");
    if (words.end() - module < 3 || module[1] != "py_compile") return std::nullopt;
    return SplitCommand{{words.begin(), module}, {module + 2, words.end()}};
  }
  if (job.language.runtime != source::Runtime::jvm || could_make_javac_run_code(job) ||
      words.front() != exec::as_literal(job.toolchain.tool.native())) {
    return std::nullopt;
  }
  SplitCommand split{.launcher = {exec::as_literal((job.toolchain.tool_folder / "java").native())}};
  for (auto word = words.begin() + 1; word != words.end(); ++word) {
    const bool is_for_jvm = word->starts_with("-J");
    (is_for_jvm ? split.launcher : split.arguments).push_back(word->substr(is_for_jvm ? 2 : 0));
  }
  return split;
}

}  // namespace

std::unique_ptr<exec::Resident> ResidentCompilers::start(const Compilation& job,
                                                         exec::Command command,
                                                         const std::vector<std::string>& launcher) {
  command.arguments = launcher;
  command.files.clear();
  command.limits.cpu_seconds = kLifetimeCpuSeconds;
  command.limits.memory_kib = kResidentMemoryMib << 10;
  command.limits.processes = 1;
  if (job.language.runtime == source::Runtime::cpython) {
    command.arguments.insert(
        command.arguments.end(),
        {"-Werror", "-c", exec::as_literal(embedded::runtimes_compile_files_py)});
  } else {
    command.program_folder = java_helpers(store_, sandbox_, job.language, job.toolchain);
    if (command.program_folder.empty()) return nullptr;
    // The last size wins. The stack is less than javac's, because warm code needs less of it.
    command.arguments.insert(command.arguments.end(),
                             {"-Xmx160m", "-Xmn48m", "-Xss2m", "-XX:+ExitOnOutOfMemoryError",
                              "-Xlog:disable", "-cp", "{program}", "gauntlet.CompileFiles"});
  }
  return sandbox_.start_resident(command);
}

bool ResidentCompilers::compile(const Compilation& job, const exec::Command& command,
                                const Collect& collect) {
  constexpr int kMostFailuresInARow = 3;
  const std::optional<SplitCommand> split = split_command(job, command.arguments);
  if (!split) return false;
  std::unique_lock lock(mutex_);
  Pool& pool = pools_[split->launcher];
  // A command that compiles only one program would gain nothing.
  if (++pool.requests == 1 || pool.failures_in_a_row >= kMostFailuresInARow) return false;
  std::unique_ptr<exec::Resident> compiler;
  if (!pool.idle.empty()) {
    compiler = std::move(pool.idle.back());
    pool.idle.pop_back();
  }
  lock.unlock();

  std::string request;
  for (const std::string& word : split->arguments) {
    request.append(exec::restore_literals(word)).push_back('\0');
  }
  std::optional<std::string> reply;
  try {
    if (!compiler) compiler = start(job, command, split->launcher);
    if (compiler) reply = compiler->ask(command.files, request, kLongestRequestSeconds);
  } catch (const MachineError&) {
    compiler.reset();
  }
  const bool compiled = reply && reply->starts_with('+');
  const std::size_t space = reply ? reply->find(' ') : std::string::npos;
  const bool has_messages = space != std::string::npos;
  if (has_messages) {
    charge_cpu_seconds(parse_number(reply->substr(1, space - 1)).value_or(0) / 1000);
  }
  const bool is_done = compiled || (has_messages && job.trial_store != nullptr);
  if (is_done) collect(compiled, has_messages ? reply->substr(space + 1) : "", compiler->scratch());

  lock.lock();
  pool.failures_in_a_row = reply ? 0 : pool.failures_in_a_row + 1;
  if (reply) pool.idle.push_back(std::move(compiler));
  lock.unlock();
  return is_done;
}

}  // namespace gauntlet::compile
