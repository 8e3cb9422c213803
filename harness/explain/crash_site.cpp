#include "explain/crash_site.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace gauntlet::explain {
namespace {

struct CrashKind {
  const char* sign;
  const char* meaning;
};

// The sanitizers' own words are never passed on, because they quote values from the input.
constexpr CrashKind kCrashKinds[] = {
    {"out of bounds", "an array index is out of bounds"},
    {"division by zero", "it divides by zero"},
    {"null pointer", "it uses a null pointer"},
    {"stack-overflow", "the stack overflows, from endless recursion or huge local arrays"},
    {"buffer-overflow", "it reads or writes outside an array"},
    {"buffer-underflow", "it reads or writes outside an array"},
    {"use-after", "it uses memory that has been released"},
    {"double-free", "it frees the same memory twice"},
    {"bad-free", "it frees memory that it did not allocate"},
    {"__n < this->size()", "an index is out of bounds"},
    {"__pos <= size()", "an index is out of bounds"},
    {"!this->empty()", "it takes an element from an empty container"},
    {"std::out_of_range", "an index is out of bounds"},
    {"terminate called", "an exception is thrown and not caught"},
    {"Assertion", "an assertion fails"},
    {"AddressSanitizer: FPE", "it divides by zero"},
    {"AddressSanitizer: SEGV", "it uses an invalid address"},
};

struct CrashLine {
  std::string file;
  std::size_t number = 0;
};

// Where a line of the report points into the submission, as in "at /scratch/main.cpp:12".
std::optional<CrashLine> place_in(const std::string& line, const source::Sources& sources) {
  const std::size_t error = line.find(": runtime error: ");
  if (error == std::string::npos && !line.starts_with("at ")) return std::nullopt;
  const std::vector<std::string> parts =
      split(error == std::string::npos ? line.substr(3) : line.substr(0, error), ':');
  const std::int64_t number = parts.size() < 2 ? 0 : parse_integer(parts[1]).value_or(0);
  if (number <= 0) return std::nullopt;

  const auto file = file_named(sources, parts[0]);
  if (!file) return std::nullopt;
  return CrashLine{*file, static_cast<std::size_t>(number)};
}

}  // namespace

std::string describe_sanitizer_report(const std::string& report, const source::Sources& sources) {
  const CrashKind* kind = nullptr;
  for (const std::string& line : split_lines(report)) {
    for (const CrashKind& known : kCrashKinds) {
      if (kind == nullptr && contains(line, known.sign)) kind = &known;
    }
    const auto place = place_in(line, sources);
    if (place && kind != nullptr) {
      return fmt::format("The program goes wrong at {}: {}.",
                         describe_line(sources, place->file, place->number), kind->meaning);
    }
  }
  return "";
}

std::string locate_crash(Trials& trials, const Suspect& suspect, const Trial& failure) {
  const compile::Build build =
      build_like(trials, suspect, suspect.sources,
                 {"-g1", "-O0", "-fsanitize=address,bounds,null,integer-divide-by-zero",
                  "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"});
  std::optional<compile::Program> program = build.program;
  if (!program) return "";

  // Sanitizers are slow and need memory of their own. Finding leaks would need ptrace. Their
  // report goes to standard output, of which much more is kept, unless a checker listens there.
  program->time_factor *= 5;
  program->memory_allowance_mib += 512;
  const std::string stream = needs_reference(trials.problem()) ? "stdout" : "stderr";
  std::erase_if(program->environment,
                [](const std::string& entry) { return entry.starts_with("ASAN_OPTIONS="); });
  program->environment.emplace_back(
      "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:print_legend=0:malloc_context_size=0:"
      "alloc_dealloc_mismatch=0:stack_trace_format='at %s:%l':log_path=" +
      stream);
  const Trial trial = trials.rerun(*program, failure);
  return describe_sanitizer_report(trial.result.error_output + "\n" + trial.actual,
                                   own_files(build, suspect));
}

}  // namespace gauntlet::explain
