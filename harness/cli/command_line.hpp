// How a command declares itself. Only main.cpp includes CLI11, which is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace gauntlet::cli {

enum ExitCode : std::uint8_t {
  kAllWell = 0,
  kFoundFailure = 1,
  kUnusableInput = 2,
  kJudgeFailed = 3,
};

struct Option {
  std::string name;   // "--jobs", or "PROBLEM" for a positional argument
  std::string value;  // what the help calls its value: "N"
  std::string help;
  // A bool makes a flag, and a vector takes several values. Numbers must be above 0.
  std::variant<bool*, std::string*, std::optional<std::string>*, std::vector<std::string>*,
               std::optional<std::int64_t>*, std::optional<double>*>
      target;
  bool required = false;
  std::vector<std::string> choices;
};

// One command. `run` owns the targets of the options, and is called once they are filled in.
struct CommandLine {
  std::string name;  // two words nest: "new problem"
  std::string summary;
  std::vector<std::string> examples;
  std::vector<Option> options;
  std::function<ExitCode()> run;
  std::function<void()> check = [] {};  // It is called before `run`, to refuse unusable options.
};

}  // namespace gauntlet::cli
