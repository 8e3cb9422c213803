#include "compile/batch.hpp"

#include "compile/resources.hpp"
#include "compile/trusted_run.hpp"
#include "support/frames.hpp"

namespace gauntlet::compile {
namespace {

std::vector<std::string> run_linked_server(exec::Sandbox& sandbox, const Program& program,
                                           std::span<const BatchItem> items) {
  exec::Command command = trusted_command(program);
  command.environment.emplace_back("GAUNTLET_BATCH=1");
  command.limits.processes = std::max(command.limits.processes, 2);
  command.limits.cpu_seconds = 3;
  command.limits.wall_seconds = 6;
  command.limits.output_bytes = 16 * kMebibyte;
  command.input.text = batch_requests(items);
  std::vector<std::string> outputs = frames_of(capture(sandbox, command).output);
  outputs.resize(std::min(outputs.size(), items.size()));
  return outputs;
}

std::vector<std::string> run_in_shared_runtime(SharedRuntimes& runtimes, const Program& program,
                                               std::span<const BatchItem> items) {
  std::vector<std::string> outputs;
  std::size_t bytes = 0;
  while (items.size() - outputs.size() >= kSmallestSharedBatch && bytes < 4 * kMebibyte) {
    std::vector<SharedRun> runs =
        runtimes.run(program, kTrustedLimits, items.subspan(outputs.size()));
    for (SharedRun& run : runs) bytes += outputs.emplace_back(std::move(run.output)).size();
    if (runs.size() < kSmallestSharedBatch) break;
  }
  return outputs;
}

}  // namespace

std::string batch_requests(std::span<const BatchItem> items) {
  std::string requests;
  for (const BatchItem& item : items) {
    std::string arguments;
    for (const std::string& argument : item.arguments) arguments.append(argument).push_back('\0');
    append_frame(requests, arguments);
    append_frame(requests, item.input);
  }
  return requests;
}

std::vector<std::string> run_batch(Resources& resources, const Program& program,
                                   std::span<const BatchItem> items) {
  if (items.empty() || resources.shortcuts == Shortcuts::off) return {};
  if (program.serves_batches) return run_linked_server(resources.sandbox, program, items);
  if (!resources.runtimes || program.reach == Reach::more) return {};
  return run_in_shared_runtime(*resources.runtimes, program, items);
}

}  // namespace gauntlet::compile
