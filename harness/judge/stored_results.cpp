#include "judge/stored_results.hpp"

#include <type_traits>

#include "support/hash.hpp"
#include "support/installation.hpp"

namespace gauntlet::judge {
namespace {

// Records are read only by the release that wrote them, on the same kind of machine, and the Store
// checks them. So plain values are kept as their bytes.
struct Packer {
  std::string bytes;

  template <typename Value>
    requires std::is_scalar_v<Value>
  void operator()(const Value& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void operator()(const std::string& text) {
    (*this)(text.size());
    bytes += text;
  }
  template <typename Value, typename Visit>
  void optional(const std::optional<Value>& value, Visit&& visit) {
    (*this)(value.has_value());
    if (value) visit(*value);
  }
};

struct Unpacker {
  std::string_view rest;

  std::string_view take(std::size_t size) {
    if (size > rest.size()) throw MachineError("a stored result is cut short");
    return std::exchange(rest, rest.substr(size)).substr(0, size);
  }
  template <typename Value>
    requires std::is_scalar_v<Value>
  void operator()(Value& value) {
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
  }
  void operator()(std::string& text) {
    std::size_t size = 0;
    (*this)(size);
    text = take(size);
  }
  template <typename Value, typename Visit>
  void optional(std::optional<Value>& value, Visit&& visit) {
    bool present = false;
    (*this)(present);
    if (present) visit(value.emplace());
  }
};

// Change kResultLayout with this.
template <typename Codec, typename Case>
void visit_fields(Codec& codec, Case& result) {
  codec(result.verdict);
  codec(result.credit);
  codec(result.cpu_ms);
  codec(result.wall_ms);
  codec(result.memory_kib);
  codec(result.message);
  codec(result.judge_message);
  codec(result.error_output);
  codec(result.repeated_alone);
  codec(result.approximate);
  codec.optional(result.difference, [&](auto& difference) {
    codec(difference.line);
    codec.optional(difference.expected, codec);
    codec.optional(difference.actual, codec);
  });
}
constexpr const char* kResultLayout = "results/3";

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
  key.add(kResultLayout).add(version()).add(name_of(resources.sandbox.tier()));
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
  for (Unpacker unpack{record}; !unpack.rest.empty();) {
    std::string which;
    unpack(which);
    unpack(packed_[which]);
  }
}

std::optional<CaseResult> StoredResults::find(const TestCase& test) {
  const std::string which = case_key(test);
  const std::lock_guard lock(mutex_);
  const auto found = packed_.find(which);
  if (found == packed_.end()) return std::nullopt;
  CaseResult result{.name = test.name};
  Unpacker unpack{found->second};
  visit_fields(unpack, result);
  return result;
}

void StoredResults::remember(const TestCase& test, const CaseResult& result) {
  if (result.verdict == Verdict::JE) return;
  Packer pack;
  visit_fields(pack, result);
  std::string which = case_key(test);
  const std::lock_guard lock(mutex_);
  packed_[std::move(which)] = std::move(pack.bytes);
  changed_ = true;
}

void StoredResults::save() {
  const std::lock_guard lock(mutex_);
  if (!std::exchange(changed_, false)) return;
  Packer pack;
  for (const auto& [which, packed] : packed_) {
    pack(which);
    pack(packed);
  }
  store_.write(key_, pack.bytes);
}

}  // namespace gauntlet::judge
