// The judge's end of one runner process, and the two folders that it shares with it.
#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>
#include <vector>

#include "exec/command.hpp"
#include "exec/sandbox/child_process.hpp"

namespace gauntlet::exec {

class RunnerLink {
 public:
  // Starts a runner for commands like this one. `hidden` is canonical. Throws a MachineError that
  // says why, if the tier cannot be set up.
  RunnerLink(Tier tier, const std::vector<fs::path>& hidden, const Command& like);
  ~RunnerLink();

  bool suits(const Command& command) const;
  bool holds_program_of(const Command& command) const { return staged_ == command.program_folder; }

  // Prepares both folders and sends the request.
  void begin(const Command& command, int input, int output);
  void cancel();
  // Waits for the reply.
  RunFacts end();
  // Whether a run was begun whose reply has not been read, so that the runner is of no further use.
  bool is_busy() const { return busy_; }
  // Removes whatever the last run left.
  void clean();
  void place_files(const std::map<std::string, Content>& files);
  // Lets the runner start exiting. The destructor waits for that.
  void hang_up();

  const SetupReply& setup() const { return setup_; }
  int socket() const { return socket_.get(); }
  fs::path scratch() const;

 private:
  void stage_program(const fs::path& folder);
  std::string request_text(const Command& command) const;
  void reset_scratch();
  bool is_disk_full() const;

  Tier tier_;
  std::vector<fs::path> readable_;
  RunLimits limits_;  // the scratch size and the ban on fork cannot change later
  std::optional<ChildProcess> process_;
  Fd socket_;
  Fd program_mount_;
  Fd program_;
  Fd scratch_;
  struct stat clean_scratch_{};
  SetupReply setup_;
  std::string program_path_;  // this path and the next are as programs see them
  std::string scratch_path_;
  std::optional<fs::path> staged_ = fs::path();
  bool busy_ = false;
};

}  // namespace gauntlet::exec
