#include "cli/slurm_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/console.hpp"
#include "grading/slurm/job_array.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace gauntlet::cli {
namespace {

constexpr std::int64_t kDefaultSlurmTasks = 10;

// Returns the values of an option as text. A flag that is set gives one empty value.
struct GivenValues {
  using Texts = std::vector<std::string>;

  Texts operator()(const bool* flag) const { return Texts(*flag ? 1 : 0); }
  Texts operator()(const std::string* text) const { return text->empty() ? Texts{} : Texts{*text}; }
  Texts operator()(const Texts* texts) const { return *texts; }
  template <typename Value>
  Texts operator()(const std::optional<Value>* value) const {
    return *value ? Texts{fmt::format("{}", **value)} : Texts{};
  }
};

}  // namespace

void SlurmOptions::declare(CommandLine& command) {
  command_name_ = command.name;
  const std::vector<std::string> set_for_each_task = {"--out", "--shard", "--seed", "--report"};
  for (const Option& option : command.options) {
    if (!has(set_for_each_task, option.name)) passed_on_.push_back(option);
  }
  command.options.insert(
      command.options.end(),
      {{"--slurm", "", "Grade in shards, as a Slurm job array on a shared file system", &wanted_},
       {"--slurm-tasks", "N", "The number of shards (default 10)", &tasks_},
       {"--slurm-at-once", "N", "The most tasks that run at one time", &at_once_},
       {"--sbatch", "OPTIONS", "Passed on to sbatch, as in --sbatch='--time=30 --mem=4G'",
        &sbatch_}});
}

bool SlurmOptions::is_wanted() const {
  if (!wanted_ && (tasks_ || at_once_ || !sbatch_.empty())) {
    throw InputError("", "--slurm-tasks, --slurm-at-once and --sbatch need --slurm",
                     "Add --slurm, or leave them out.");
  }
  return wanted_;
}

std::vector<fs::path> SlurmOptions::run(std::size_t students,
                                        const std::optional<std::string>& seed,
                                        const fs::path& folder) const {
  const auto tasks = static_cast<std::size_t>(tasks_.value_or(kDefaultSlurmTasks));
  grading::JobArray array{.command = task_command(),
                          .seed = seed,
                          .shards = std::max<std::size_t>(1, std::min(tasks, students)),
                          .folder = fs::absolute(folder),
                          .progress = show_progress,
                          .announce = print_news};
  if (at_once_) array.most_at_once = static_cast<std::size_t>(*at_once_);
  for (const std::string& options : sbatch_) {
    for (const std::string& word : split_words(options)) array.sbatch_options.push_back(word);
  }
  return grading::run_job_array(array);
}

// Tasks start in the folder that the job was submitted from, so relative paths hold.
std::vector<std::string> SlurmOptions::task_command() const {
  std::vector<std::string> words = {own_executable(), command_name_};
  for (const Option& option : passed_on_) {
    for (const std::string& value : std::visit(GivenValues{}, option.target)) {
      if (!option.name.starts_with('-')) {
        words.push_back(value.starts_with('-') ? "./" + value : value);
      } else {
        words.push_back(option.value.empty() ? option.name : option.name + '=' + value);
      }
    }
  }
  return words;
}

}  // namespace gauntlet::cli
