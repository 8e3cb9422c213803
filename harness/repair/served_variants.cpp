// Runs many jobs in one start of the sandbox. The servers are edit_switch.h, try_edits.py and
// compile/runtimes/TryEdits.java. They get inputs, and never an answer.
//
// A request is four frames: the numbers of the job (its edit, most steps, most bytes of output, and
// whether it wants lines), the edited text for Python, and the two of compile/batch.hpp. A reply is
// two: the output, and the numbers of the ending, the steps and each line that was reached. Each
// number has 64 bits.
#include <algorithm>
#include <cstring>

#include "embedded/try_edits.py.hpp"
#include "repair/variants.hpp"
#include "support/frames.hpp"

namespace gauntlet::repair {
namespace {

constexpr std::size_t kMostRequestBytes = 4 * kMebibyte;
constexpr std::int64_t kMostReplyBytes = 32 * kMebibyte;

Outcome outcome_of(std::string output, std::string_view facts) {
  std::vector<std::int64_t> numbers(std::max<std::size_t>(facts.size() / 8, 2));
  std::memcpy(numbers.data(), facts.data(), facts.size() / 8 * 8);
  Outcome outcome{static_cast<Ending>(numbers[0] & 3), std::move(output),
                  std::clamp<std::int64_t>(numbers[1], 0, INT32_MAX)};
  for (std::size_t i = 2; i < numbers.size(); ++i) {
    outcome.lines.push_back(static_cast<int>(numbers[i]));
  }
  return outcome;
}

class ServedVariants final : public Variants {
 public:
  ServedVariants(const Setting& setting, const EditedFile& file, exec::Command command,
                 std::vector<int> numbers)
      : setting_(setting),
        tree_(file.tree),
        edits_(file.edits),
        command_(std::move(command)),
        numbers_(std::move(numbers)) {}

  std::vector<Outcome> run(std::span<const Job> jobs) override {
    std::vector<Outcome> outcomes(jobs.size());
    std::vector<std::size_t> waiting;
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      const bool compiles =
          jobs[i].edit == kUnedited || tree_.is_python() || numbers_[jobs[i].edit] != 0;
      if (compiles) {
        waiting.push_back(i);
      } else {
        outcomes[i].ending = Ending::crashed;
      }
    }
    for (std::size_t next = 0; next < waiting.size() && setting_.seconds_left() > 0;) {
      command_.input.text.clear();
      std::size_t end = next;
      while (end < waiting.size() && command_.input.text.size() < kMostRequestBytes) {
        add_request(jobs[waiting[end++]]);
      }
      std::vector<std::string> frames = serve();
      for (std::size_t i = 0; i + 1 < frames.size() && next < end; i += 2) {
        outcomes[waiting[next++]] = outcome_of(std::move(frames[i]), frames[i + 1]);
      }
      // A job that ends the server stays stopped.
      if (next < end) ++next;
    }
    return outcomes;
  }

 private:
  void add_request(const Job& job) {
    const bool is_edited = job.edit != kUnedited;
    const std::int64_t numbers[] = {is_edited && !tree_.is_python() ? numbers_[job.edit] : 0,
                                    job.most_steps, 2 * std::ssize(job.example->answer) + 2000,
                                    job.wants_lines ? 1 : 0};
    std::string& requests = command_.input.text;
    append_frame(requests, {reinterpret_cast<const char*>(numbers), sizeof numbers});
    std::string text;
    if (tree_.is_python()) {
      text = is_edited ? source::edited(tree_.source, edits_[job.edit]->splices) : tree_.source;
    }
    append_frame(requests, text);
    const compile::BatchItem item{job.example->test.run.arguments, job.example->input};
    requests += compile::batch_requests({&item, 1});
  }

  std::vector<std::string> serve() {
    // One job that nothing else stops must not use all the time.
    constexpr double kLongestServing = 1.5;
    command_.limits.cpu_seconds = std::clamp(setting_.seconds_left(), 0.01, kLongestServing);
    command_.limits.wall_seconds = 2 * command_.limits.cpu_seconds + 1;
    const auto run = setting_.resources.sandbox.start(command_);
    const std::string replies = read_all(*run, kMostReplyBytes);
    run->finish();
    return frames_of(replies);
  }

  const Setting& setting_;
  const source::Tree& tree_;
  std::vector<const source::Edit*> edits_;
  exec::Command command_;
  std::vector<int> numbers_;
};

// A driver may take the student's text into a file of its own, so marks show the server where it
// is.
std::optional<BuiltSchema> build_marked_python(const Setting& setting, const EditedFile& file) {
  source::Sources sources = file.revision.sources();
  sources.files[file.file] = "#gauntlet-begin\n" + sources.files[file.file] + "\n#gauntlet-end\n";
  compile::Build build = setting.resources.builder.build(sources, setting.options);
  return build.program ? std::optional(BuiltSchema{std::move(*build.program)}) : std::nullopt;
}

}  // namespace

std::unique_ptr<Variants> served_variants(const Setting& setting, const EditedFile& file) {
  auto built =
      file.tree.is_python() ? build_marked_python(setting, file) : build_schema(setting, file);
  if (!built) return nullptr;
  Limits limits = setting.suite.problem.defaults.limits;
  limits.memory_mib = std::clamp(limits.memory_mib, 256.0, 1024.0);
  exec::Command command = compile::command_for(built->program, limits);
  command.limits.output_bytes = kMostReplyBytes;
  if (source::is_c_or_cpp(setting.language.family)) {
    command.environment.emplace_back("GAUNTLET_SERVE=1");
    command.limits.processes = 2;
  } else {
    // The second compiler of a JVM would use more time than so short a life gives back.
    if (setting.language.runtime == source::Runtime::jvm) {
      command.arguments.insert(command.arguments.begin() + 1, "-XX:TieredStopAtLevel=1");
    }
    compile::Resources& resources = setting.resources;
    compile::SharedRuntimes runtimes(resources.store, resources.sandbox,
                                     resources.builder.toolchains());
    if (!runtimes.turn_into_server(built->program, {embedded::try_edits_py, "gauntlet.TryEdits"},
                                   command)) {
      return nullptr;
    }
  }
  return std::make_unique<ServedVariants>(setting, file, std::move(command),
                                          std::move(built->numbers));
}

}  // namespace gauntlet::repair
