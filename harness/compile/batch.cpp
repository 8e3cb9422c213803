#include "compile/batch.hpp"

#include "compile/trusted_run.hpp"
#include "support/frames.hpp"

namespace gauntlet::compile {

std::vector<std::string> run_batch(exec::Sandbox& sandbox, const Program& program,
                                   const std::vector<BatchItem>& items) {
  if (!program.serves_batches || items.empty()) return {};
  exec::Command command = trusted_command(program);
  command.environment.emplace_back("GAUNTLET_BATCH=1");
  command.limits.processes = std::max(command.limits.processes, 2);
  command.limits.cpu_seconds = 3;
  command.limits.wall_seconds = 6;
  command.limits.output_bytes = 16 * kMebibyte;
  for (const BatchItem& item : items) {
    std::string arguments;
    for (const std::string& argument : item.arguments) arguments.append(argument).push_back('\0');
    append_frame(command.input.text, arguments);
    append_frame(command.input.text, item.input);
  }
  std::vector<std::string> outputs = frames_of(capture(sandbox, command).output);
  outputs.resize(std::min(outputs.size(), items.size()));
  return outputs;
}

}  // namespace gauntlet::compile
