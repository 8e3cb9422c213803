#include "grading/slurm/job_array.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "exec/sandbox/child_process.hpp"
#include "render/output_kinds.hpp"
#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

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

// A busy controller makes its clients retry for minutes.
constexpr double kSlurmTimeoutSeconds = 600;

// A user's SQUEUE_PARTITION, SCANCEL_NAME and the like filter the jobs that those tools see. A live
// job would then look ended and be submitted again, or would not be cancelled.
void forget_job_filters() {
  std::vector<std::string> names;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string name = split(*variable, '=').front();
    if (name.starts_with("SQUEUE_") || name.starts_with("SCANCEL_")) names.push_back(name);
  }
  for (const std::string& name : names) ::unsetenv(name.c_str());
}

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

using namespace std::chrono_literals;

constexpr int kMostSubmissions = 3;
constexpr int kUnusableInputCode = 2;
constexpr int kJudgeFailedCode = 3;
constexpr std::chrono::milliseconds kLongestPause = 30s;
constexpr int kMostUnansweredPolls = 30;

// The script that each task runs. Everything that varies arrives as an argument, so no text is ever
// quoted into it. It writes the exit code to a file, because many sites keep no accounting data
// that could be asked for it.
constexpr std::string_view kTaskScript =
    R"sh(#!/bin/sh
folder=$1 shards=$2 task=$SLURM_ARRAY_TASK_ID
shift 2
case " $* " in
  *" --jobs="*) ;;
  *) set -- "$@" "--jobs=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" ;;
esac
[ ! -f "$folder/seed" ] || set -- "$@" "--seed=$(cat "$folder/seed")"
echo "shard $task/$shards on ${SLURMD_NODENAME:-an unnamed node}"
"$@" "--shard=$task/$shards" "--out=$folder/shard-$task"
code=$?
echo "$code" >"$folder/$SLURM_ARRAY_JOB_ID-$task.exit"
exit "$code"
)sh";

// The tasks of one submission, and the files that they leave.
struct Round {
  const JobArray& array;
  std::vector<std::size_t> tasks;
  std::string job_id;

  fs::path file_of(std::size_t task, std::string_view extension) const {
    return array.folder / fmt::format("{}-{}.{}", job_id, task, extension);
  }

  // Returns nothing while the task runs, or if it was killed.
  std::optional<std::int64_t> exit_code(std::size_t task) const {
    const fs::path file = file_of(task, "exit");
    return fs::exists(file) ? parse_integer(trim(read_file(file))) : std::nullopt;
  }

  std::vector<std::size_t> unfinished() const {
    std::vector<std::size_t> left = tasks;
    std::erase_if(left, [&](std::size_t task) { return exit_code(task) == 0; });
    return left;
  }

  std::string end_of_log(std::size_t task) const {
    const fs::path log = file_of(task, "log");
    if (!fs::exists(log)) return "It left no log. Is " + array.folder.string() + " on every node?";
    constexpr std::ptrdiff_t kLines = 20;
    const std::vector<std::string> lines = split_lines(read_file(log));
    const auto first = lines.end() - std::min(kLines, std::ssize(lines));
    return log.string() + " ends:\n  " + join({first, lines.end()}, "\n  ");
  }
};

// Formats task numbers like "1-4,7". A long plain list would exceed Slurm's limit on the length of
// the option.
std::string task_ranges(const std::vector<std::size_t>& tasks) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < tasks.size(); first = ++last) {
    while (last + 1 < tasks.size() && tasks[last + 1] == tasks[last] + 1) ++last;
    ranges.push_back(first == last ? std::to_string(tasks[first])
                                   : fmt::format("{}-{}", tasks[first], tasks[last]));
  }
  return join(ranges, ",");
}

void check_sbatch_options(const std::vector<std::string>& options) {
  const std::vector<std::string> ours = {"--array",  "-a", "--wait",  "-W", "--wrap",
                                         "--output", "-o", "--chdir", "-D"};
  for (const std::string& option : options) {
    const std::string name = option.starts_with("--") ? split(option, '=')[0] : option.substr(0, 2);
    if (!has(ours, name)) continue;
    throw InputError("", "sbatch's " + name + " is Gauntlet's to set",
                     "Leave it out. --slurm-tasks and --slurm-at-once shape the array.");
  }
}

std::vector<std::string> sbatch_arguments(const Round& round) {
  const JobArray& array = round.array;
  std::vector<std::string> arguments = {"--job-name=gauntlet"};
  arguments.insert(arguments.end(), array.sbatch_options.begin(), array.sbatch_options.end());
  const std::string throttle = array.most_at_once ? fmt::format("%{}", *array.most_at_once) : "";
  arguments.insert(arguments.end(),
                   {"--array=" + task_ranges(round.tasks) + throttle,
                    "--output=" + replace_all(array.folder.string(), "%", "%%") + "/%A-%a.log",
                    array.folder / "task.sh", array.folder, std::to_string(array.shards)});
  arguments.insert(arguments.end(), array.command.begin(), array.command.end());
  return arguments;
}

// Every user of the cluster can read a job's arguments, so the seed is not among them.
void write_task_files(const JobArray& array) {
  const Output script(
      array.folder / "task.sh",
      with_signatures("task script", {{"#!/bin/sh\n", "$SLURM_ARRAY_JOB_ID-$task.exit"}}));
  // A seed can be any text, so an earlier one is known only by the script beside it.
  const bool has_script = fs::exists(script.path());
  const fs::path seed = array.folder / "seed";
  Output(seed, {"seed", [&](const fs::path& /*file*/) { return has_script; }}).remove();
  // Submissions must not read the seed, or the results of other shards.
  fs::create_directories(array.folder);
  fs::permissions(array.folder, fs::perms::owner_all);
  script.write(kTaskScript);
  if (array.seed) write_all(open_file(seed, O_WRONLY | O_CREAT, 0600).get(), *array.seed);
}

void pause_for(std::chrono::milliseconds time) {
  pollfd interrupt{interrupt_descriptor(), POLLIN, 0};
  ::poll(&interrupt, 1, static_cast<int>(time.count()));
  check_interrupt();
}

void throw_if_input_unusable(const Round& round) {
  for (const std::size_t task : round.tasks) {
    if (round.exit_code(task) != kUnusableInputCode) continue;
    throw InputError("", fmt::format("shard {} could not use its input", task),
                     round.end_of_log(task));
  }
}

// Waits until the job has left the queue. It asks less and less often, because the whole site
// shares Slurm's controller.
void wait_for(SlurmJob& job, const Round& round) {
  const JobArray& array = round.array;
  int unanswered = 0;
  for (std::chrono::milliseconds pause = 500ms;; pause = std::min(pause * 9 / 8, kLongestPause)) {
    pause_for(pause);
    const std::optional<SlurmJob::Queued> queued = job.queued_tasks();
    // Listing a folder makes NFS forget which of its files did not exist.
    const fs::directory_iterator refresh(array.folder);
    throw_if_input_unusable(round);
    unanswered = queued ? 0 : unanswered + 1;
    if (unanswered > kMostUnansweredPolls) throw MachineError("squeue has stopped answering");
    if (!queued) continue;
    const bool stalled = queued->running == 0 && queued->waiting > 0;
    array.progress(stalled ? "waiting for Slurm (" + queued->reason + ")" : "grading shards",
                   array.shards - round.unfinished().size(), array.shards);
    if (queued->running + queued->waiting == 0) return;
  }
}

// A shard in which the judge failed on some students still has a grade for the others.
void throw_if_any_lost(const Round& round) {
  for (const std::size_t task : round.unfinished()) {
    const bool reported =
        fs::exists(round.array.folder / fmt::format("shard-{}/report.yaml", task));
    if (reported && round.exit_code(task) == kJudgeFailedCode) continue;
    throw MachineError(fmt::format("shard {} failed {} times; the same command will resume. {}",
                                   task, kMostSubmissions, round.end_of_log(task)));
  }
}

}  // namespace

std::vector<fs::path> run_job_array(const JobArray& array) {
  check_sbatch_options(array.sbatch_options);
  forget_job_filters();
  write_task_files(array);
  Round round{.array = array, .tasks = std::vector<std::size_t>(array.shards)};
  std::iota(round.tasks.begin(), round.tasks.end(), 1);
  std::vector<fs::path> folders;
  for (const std::size_t task : round.tasks) {
    folders.push_back(array.folder / fmt::format("shard-{}", task));
  }

  for (int submission = 1; submission <= kMostSubmissions && !round.tasks.empty(); ++submission) {
    // A report from an earlier run must not be taken for the result of this one.
    for (const std::size_t task : round.tasks) {
      Output(folders[task - 1] / "report.yaml", render::report_output()).remove();
    }
    SlurmJob job(sbatch_arguments(round));
    round.job_id = job.id();
    array.announce(fmt::format("{} shards {} as Slurm job {}",
                               submission == 1 ? "Submitted" : "Resubmitted",
                               task_ranges(round.tasks), job.id()));
    wait_for(job, round);
    round.tasks = round.unfinished();
  }
  throw_if_any_lost(round);
  return folders;
}

}  // namespace gauntlet::grading
