#include "judge/stored_results.hpp"

#include <utility>

#include "compile/assembly/assembly.hpp"
#include "judge/variation.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/packing.hpp"

namespace gauntlet::judge {
namespace {

// Packs every listed setting. Paths are left out, since a copy of a problem has the same results;
// the callers add the hashes of those files.
struct SettingsPacker {
  std::string bytes;

  void operator()(const char* /*key*/, const auto& value, auto... /*form*/) {
    pack_into(bytes, value);
  }
  void operator()(const char* /*key*/, const fs::path& /*program*/) {}
  void operator()(const char* /*key*/, const Files& files) {
    for (const auto& [name, content] : files) pack_into(bytes, name);
  }
};

template <Record Value>
std::string packed_settings(const Value& record) {
  SettingsPacker settings;
  inspect_fields(settings, record);
  return settings.bytes;
}

}  // namespace

std::string case_key(const Case& test) {
  Key key;
  key.add(test.name).add(test.built.input_hash).add(test.built.answer_hash);
  key.add(packed_settings(test)).add_all(test.built.file_hashes);
  key.add(pack(test.probe)).add(test.run.name);
  return key.hex().substr(0, 40);
}

std::string rules_key(const Context& context, const Problem& problem,
                      const compile::Program& program) {
  Key key;
  key.add(packed_layout<CaseResult>()).add(version());
  key.add(context.executor.conditions(program.readable)).add_all(program.environment);
  key.add(program.key).add_all(program.out_of_memory).add_all(program.arguments);
  key.add_number(program.time_factor).add_number(program.memory_allowance_mib);
  key.add_number(program.needs_processes ? 1 : 0);
  key.add(packed_settings(problem.defaults)).add_all(problem.defaults.built.file_hashes);
  if (context.checker) {
    key.add(context.executor.conditions(context.checker->readable));
    key.add(context.checker->key).add(packed_settings(problem.checker().value()));
  }
  if (context.later_checker) key.add(context.later_checker->key);
  if (problem.checker() && problem.checker()->sees_submission && program.made_of) {
    for (const auto& [name, bytes] : program.made_of->submitted.files) key.add(name).add(bytes);
  }
  return key.hex();
}

StoredResults::StoredResults(const Context& context, const Problem& problem,
                             const compile::Program& program)
    : store_(context.store), key_(rules_key(context, problem, program)) {
  const std::string record = store_.read(key_).value_or("");
  for (std::string_view rest = record; !rest.empty();) {
    std::string& packed = packed_[unpack_from<std::string>(rest)];
    packed = unpack_from<std::string>(rest);
  }
}

std::optional<CaseResult> StoredResults::find(const Case& test) {
  const std::string which = case_key(test);
  const std::lock_guard lock(mutex_);
  const auto found = packed_.find(which);
  if (found == packed_.end()) return std::nullopt;
  return unpack<CaseResult>(found->second);
}

void StoredResults::remember(const Case& test, const CaseResult& result) {
  if (result.verdict == Verdict::JE) return;
  std::string packed = pack(result);
  std::string which = case_key(test);
  const std::lock_guard lock(mutex_);
  const std::string earlier = std::exchange(packed_[std::move(which)], std::move(packed));
  if (!earlier.empty() && show_variation(unpack<CaseResult>(earlier), result)) {
    note_variation(store_, key_);
  }
  changed_ = true;
}

void StoredResults::save() {
  const std::lock_guard lock(mutex_);
  if (!std::exchange(changed_, false)) return;
  std::string bytes;
  for (const auto& [which, packed] : packed_) {
    pack_into(bytes, which);
    pack_into(bytes, packed);
  }
  store_.write(key_, bytes);
}

}  // namespace gauntlet::judge
