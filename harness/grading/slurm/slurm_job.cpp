#include "grading/slurm/slurm_job.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <utility>

#include "exec/sandbox/child_process.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// A busy controller makes its clients retry for minutes.
constexpr double kSlurmTimeoutSeconds = 600;

}  // namespace

SlurmJob::SlurmJob(std::vector<std::string> sbatch_arguments) {
  for (const char* const tool : {"sbatch", "squeue", "scancel"}) {
    if (!exec::find_on_path(tool).empty()) continue;
    throw InputError("", fmt::format("--slurm needs {}, which is not on PATH", tool),
                     "Run this on the cluster's login node, or leave out --slurm.");
  }
  sbatch_arguments.insert(sbatch_arguments.begin(), {"sbatch", "--parsable"});
  const exec::ToolResult sbatch = exec::run_tool(std::move(sbatch_arguments), kSlurmTimeoutSeconds);
  // "ID" or "ID;CLUSTER", perhaps after a site's banner.
  const std::vector<std::string> lines = split_lines(trim(sbatch.output));
  const std::vector<std::string> fields = split(lines.empty() ? "" : lines.back(), ';');
  if (sbatch.exit_code != 0 || !parse_integer(fields.front())) {
    throw InputError("", "Slurm took no job: " + std::string(trim(sbatch.error_output)),
                     "Check the --sbatch options, and that sinfo lists the cluster.");
  }
  id_ = fields.front();
  if (fields.size() > 1) cluster_ = fields[1];
}

SlurmJob::~SlurmJob() {
  if (ended_) return;
  try {
    if (exec::run_tool(with_cluster({"scancel", id_})).exit_code == 0) return;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  std::fprintf(stderr, "Job %s may still be running. End it with scancel.\n", id_.c_str());
}

std::optional<SlurmJob::Queued> SlurmJob::queued_tasks() {
  // The states are named, or a user's SQUEUE_STATES could make a live job look ended.
  const exec::ToolResult squeue = exec::run_tool(
      with_cluster({"squeue", "--noheader", "--array", "--jobs=" + id_, "--format=task|%T|%r",
                    "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED,STOPPED,COMPLETING"}),
      kSlurmTimeoutSeconds);
  const bool forgotten = contains(squeue.error_output, "Invalid job id");
  if (squeue.exit_code != 0 && !forgotten) return std::nullopt;
  Queued queued;
  for (const std::string& line : split_lines(squeue.output)) {
    const std::vector<std::string> fields = split(line, '|');
    if (fields.size() < 3 || fields[0] != "task") continue;
    if (fields[1] != "PENDING") {
      ++queued.running;
    } else if (queued.waiting++ == 0) {
      queued.reason = fields[2];
    }
  }
  ended_ = queued.running + queued.waiting == 0;
  return queued;
}

std::vector<std::string> SlurmJob::with_cluster(std::vector<std::string> command) const {
  if (!cluster_.empty()) command.push_back("--clusters=" + cluster_);
  return command;
}

}  // namespace gauntlet::grading
