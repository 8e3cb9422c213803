#include "judge/stored_results.hpp"

#include <utility>

#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/packing.hpp"

namespace gauntlet::judge {
namespace {

std::string case_key(const TestCase& test) {
  return Key()
      .add(test.name)
      .add(test.input_hash)
      .add(test.answer_hash)
      .add(test.options_hash)
      .hex()
      .substr(0, 40);
}

}  // namespace

std::string rules_key(compile::Resources& resources, const Problem& problem,
                      const compile::Program& program) {
  Key key;
  key.add(packed_layout<CaseResult>()).add(version()).add(name_of(resources.sandbox.tier()));
  key.add(program.key).add_all(program.out_of_memory);
  const exec::Command command = compile::command_for(program, problem.limits);
  key.add_all(command.arguments).add_number(command.limits.cpu_seconds);
  key.add_number(command.limits.processes);
  key.add(std::to_string(command.limits.memory_kib))
      .add(std::to_string(command.limits.output_bytes));

  const Comparison& rules = problem.comparison;
  key.add(name_of(rules.mode));
  for (const bool flag : {rules.ignore_case, rules.exact_space, rules.exact_integers}) {
    key.add(flag ? "yes" : "no");
  }
  key.add_number(rules.absolute_tolerance.value_or(-1));
  key.add_number(rules.relative_tolerance.value_or(-1));
  if (problem.checker) {
    key.add(resources.builder.build_trusted(problem.checker->program).key);
    key.add(name_of(problem.checker->convention)).add_all(problem.checker->arguments);
    key.add(problem.checker->interactive ? "yes" : "no").add_number(problem.checker->passes);
  }
  key.add(problem.file_stem);
  return key.hex();
}

StoredResults::StoredResults(compile::Resources& resources, const Problem& problem,
                             const compile::Program& program)
    : store_(resources.store), key_(rules_key(resources, problem, program)) {
  const std::string record = store_.read(key_).value_or("");
  for (Unpacker unpacker(record); !unpacker.at_end();) {
    std::string& packed = packed_[unpacker.next<std::string>()];
    packed = unpacker.next<std::string>();
  }
}

std::optional<CaseResult> StoredResults::find(const TestCase& test) {
  const std::string which = case_key(test);
  const std::lock_guard lock(mutex_);
  const auto found = packed_.find(which);
  if (found == packed_.end()) return std::nullopt;
  return unpack<CaseResult>(found->second);
}

void StoredResults::remember(const TestCase& test, const CaseResult& result) {
  if (result.verdict == Verdict::JE) return;
  std::string packed = pack(result);
  std::string which = case_key(test);
  const std::lock_guard lock(mutex_);
  packed_[std::move(which)] = std::move(packed);
  changed_ = true;
}

void StoredResults::save() {
  const std::lock_guard lock(mutex_);
  if (!std::exchange(changed_, false)) return;
  Packer packer;
  for (const auto& [which, packed] : packed_) {
    packer.add(which);
    packer.add(packed);
  }
  store_.write(key_, packer.take());
}

}  // namespace gauntlet::judge
