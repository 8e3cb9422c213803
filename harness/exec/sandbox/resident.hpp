// A program that stays up in the sandbox, and answers one request after another.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "exec/command.hpp"

namespace gauntlet::exec {

class RunnerLink;
class Turns;

// Requests and replies are frames on the program's standard input and output. It counts as running
// only while it is asked. One thread at a time may use it, and the destructor ends it.
class Resident {
 public:
  // Sandbox::start_resident calls this.
  Resident(std::unique_ptr<RunnerLink> runner, Turns& turns, Command command);
  ~Resident();

  // Makes `files` all that the working folder holds, and sends the request. If no reply comes in
  // time, or the program has ended, it is of no further use.
  std::optional<std::string> ask(const std::map<std::string, Content>& files,
                                 std::string_view request, double seconds);
  // The working folder. Do not follow the links in it.
  fs::path scratch() const;

 private:
  std::unique_ptr<RunnerLink> runner_;
  Turns& turns_;
  Fd socket_;
};

}  // namespace gauntlet::exec
