// What compiling gives: a program that is ready to run, or the reason that there is none.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compile/messages.hpp"
#include "compile/runtimes/screen.hpp"
#include "exec/command.hpp"
#include "model/problem.hpp"
#include "model/result.hpp"
#include "source/language.hpp"

namespace gauntlet::compile {

struct Assembly;

// A program that is ready to run.
struct Program {
  std::string name;  // the path that it was built from, for messages
  std::string key;   // changes with anything that could change its behaviour
  fs::path folder;
  std::vector<std::string> arguments;  // may hold {memory_mib}, {heap_mib} and {stack_mib}
  std::vector<std::string> environment;
  std::vector<fs::path> readable;
  double time_factor = 1;
  double time_share = 1;  // of its time limit; less in a search whose result is then confirmed
  double memory_allowance_mib = 0;
  bool needs_processes = false;
  bool uses_chance = false;  // its source seems to use random numbers, a clock or threads
  std::vector<std::string> out_of_memory;   // what its runtime prints when it runs out
  bool serves_batches = false;              // see batch.hpp
  std::set<std::string> withheld_fixes;     // as in BuildOptions
  std::map<std::string, Content> files;     // put in its working folder
  std::shared_ptr<const Assembly> joint;    // what it was made of, if the teacher's code is in it
  std::shared_ptr<const Assembly> made_of;  // the same for any submission
  bool is_project = false;                  // it is only files, for shell lines: see project.hpp
  double start_seconds = 0;  // that its test framework may take to start, besides the time limit
  // Of a program under valgrind: its usual build, and the problem's reference under valgrind.
  std::shared_ptr<const Program> unchecked;
  std::shared_ptr<const Program> reference;
  source::Runtime runtime = source::Runtime::none;
  Reach reach = Reach::more;  // decides whether its cases may share that runtime
};

// A guess that went into a build. It may be the reason for the program's score.
struct Doubt {
  enum class Matters : std::uint8_t { if_it_fails, if_it_scores_nothing, if_it_scores, always };

  Flag flag;
  std::string note;  // for the student
  // It changes only text beyond ASCII that is printed, which no reading turns into an ASCII answer.
  bool only_printed_text = false;
  std::set<std::size_t> lines;  // where it could cause a compile error; none stands for anywhere
  Matters matters = Matters::if_it_fails;
};

// The outcome of compiling. Without a program it is a compile error, which `message` explains.
struct Build {
  std::optional<Program> program;
  std::string language;
  std::string source_hash;
  std::vector<std::string> notes;
  std::string message;
  std::string compiler_output;
  Messages messages;               // the same output as values
  std::vector<std::string> hints;  // more notes, for when the program fails
  std::vector<Doubt> doubts;
  // The names of the fixes that were made although the student's own tools may not have made them.
  std::set<std::string> optional_fixes;
  // Each builds the sources without some of those fixes, and is valid for as long as the Builder
  // is. Only one build counts: see judge/counted_build.hpp.
  std::vector<std::function<Build()>> other_builds;
  // Whether calls were kept from going to functions that a newer standard added, such as std::gcd.
  bool keeps_own_functions = false;
  // Then this builds the sources with those calls. That build never counts, but a newer compiler
  // of the student's would have made it.
  std::function<Build()> with_library_calls;
  // The student's files and the teacher's, from which a group can make a build of its own.
  std::shared_ptr<const Assembly> assembly;
};

// Runs `program` under `limits`, widened by its language's time factor and memory allowance.
exec::Command command_for(const Program& program, const Limits& limits);

// Gives the command a case's arguments, files and input. The input is `input`, not that of `run`.
void add_invocation(exec::Command& command, const Invocation& run, const Content& input);

// Has a shell run the line, in which {program} stands for the command so far.
void add_shell_line(exec::Command& command, const std::string& line);

// What the shell calls a case's `run` line in its messages.
inline constexpr const char* kShellLineName = "run";

// How a student would start the program: ./NAME, or NAME.py.
std::string usual_name(const Program& program, const Invocation& run);
// A usage message often holds the program's own path, which no answer can know. This puts the usual
// name in its place.
std::string with_usual_name(std::string_view printed, const Program& program, const Invocation& run,
                            const exec::RunFacts& facts);

}  // namespace gauntlet::compile
