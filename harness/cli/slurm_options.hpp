// The options with which `gauntlet grade` hands its shards to Slurm.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "support/file.hpp"

namespace gauntlet::cli {

class SlurmOptions {
 public:
  // Adds Slurm's options. Call it last, because the tasks are given the options that the command
  // has by then.
  void declare(CommandLine& command);

  // Whether --slurm was given. Slurm's other options without it are an InputError.
  bool is_wanted() const;
  // Runs the command once for each shard, and returns the shards' folders, which are in `folder`.
  std::vector<fs::path> run(std::size_t students, const std::optional<std::string>& seed,
                            const fs::path& folder) const;

 private:
  std::vector<std::string> task_command() const;

  bool wanted_ = false;
  std::optional<std::int64_t> tasks_;
  std::optional<std::int64_t> at_once_;
  std::vector<std::string> sbatch_;
  std::string command_name_;
  std::vector<Option> passed_on_;
};

}  // namespace gauntlet::cli
