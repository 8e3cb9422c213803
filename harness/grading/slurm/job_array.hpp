// Runs the shards of a class as a Slurm job array. Slurm does all the scheduling.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/file.hpp"
#include "support/progress.hpp"

namespace gauntlet::grading {

struct JobArray {
  std::vector<std::string> command;  // each task adds --shard, --out and --seed to it
  std::optional<std::string> seed;
  std::size_t shards = 1;
  std::optional<std::size_t> most_at_once;
  std::vector<std::string> sbatch_options;
  fs::path folder;  // on the shared file system; gets the logs, and a folder for each shard

  Progress progress = ignore_progress;
  std::function<void(const std::string&)> announce = [](const std::string& /*news*/) {};
};

// Returns the shards' folders once every task has finished. A task that dies, or in which the judge
// fails, is submitted again, three times in all. One that finds the input unusable is an InputError
// with the end of its log. On any exception, Ctrl-C included, the job is cancelled.
std::vector<fs::path> run_job_array(const JobArray& array);

}  // namespace gauntlet::grading
