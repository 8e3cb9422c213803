// Submits, watches and cancels one Slurm job, through Slurm's own commands.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace gauntlet::grading {

// A submitted job. The destructor cancels it, unless it was seen to have left the queue.
class SlurmJob {
 public:
  // Runs sbatch. If Slurm refuses the job, that is an InputError with its reason.
  explicit SlurmJob(std::vector<std::string> sbatch_arguments);
  SlurmJob(const SlurmJob&) = delete;
  SlurmJob& operator=(const SlurmJob&) = delete;
  ~SlurmJob();

  const std::string& id() const { return id_; }

  struct Queued {
    std::size_t running = 0;
    std::size_t waiting = 0;
    std::string reason;  // why the first waiting task waits
  };
  // Asks Slurm about the job's tasks. It returns nothing if Slurm does not answer at the moment.
  std::optional<Queued> queued_tasks();

 private:
  std::vector<std::string> with_cluster(std::vector<std::string> command) const;

  std::string id_;
  std::string cluster_;
  bool ended_ = false;
};

}  // namespace gauntlet::grading
