// What compiling gives: a program that is ready to run, or the reason that there is none.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compile/messages.hpp"
#include "exec/command.hpp"
#include "model/problem.hpp"

namespace gauntlet::compile {

// A program that is ready to run.
struct Program {
  std::string name;  // the path that it was built from, for messages
  std::string key;   // changes with anything that could change its behaviour
  fs::path folder;
  std::vector<std::string> arguments;  // may hold {memory_mib}, {heap_mib} and {stack_mib}
  std::vector<std::string> environment;
  std::vector<fs::path> readable;
  double time_factor = 1;
  double memory_allowance_mib = 0;
  bool needs_processes = false;
  std::vector<std::string> out_of_memory;  // what its runtime prints when it runs out
  bool serves_batches = false;             // see batch.hpp
  // Other builds of the same sources. A case that this one fails is passed if one of them passes.
  std::vector<Program> alternatives;
  std::map<std::string, Content> files;  // put in its working folder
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
};

// Runs `program` under `limits`, widened by its language's time factor and memory allowance.
exec::Command command_for(const Program& program, const Limits& limits);

// Gives the command a case's arguments, files and input. The input is `input`, not that of `run`.
void add_invocation(exec::Command& command, const Invocation& run, const Content& input);

}  // namespace gauntlet::compile
