#include "compile/teacher_files.hpp"

#include "source/kit.hpp"

namespace gauntlet::compile {
namespace {

template <typename Place>
const source::Sources& read_once(std::map<Place, source::Sources>& known, const Place& place,
                                 source::Sources (*read)(const Place&)) {
  const auto found = known.find(place);
  return found != known.end() ? found->second : known.emplace(place, read(place)).first->second;
}

}  // namespace

const source::Sources& TeacherFiles::program(const fs::path& path) {
  const std::lock_guard lock(mutex_);
  return read_once(programs_, path, source::read_trusted_sources);
}

std::string TeacherFiles::program_hash(const fs::path& path) {
  return source::trusted_program_hash(path, program(path));
}

const source::Sources& TeacherFiles::solution(const fs::path& path) {
  const std::lock_guard lock(mutex_);
  return read_once(
      solutions_, path, +[](const fs::path& one) { return source::read_sources(one); });
}

const source::Sources& TeacherFiles::provided(const std::vector<fs::path>& paths) {
  const std::lock_guard lock(mutex_);
  return read_once(provided_, paths, source::read_provided);
}

const source::ProvidedNeeds& TeacherFiles::needs(const BuildOptions& options,
                                                 const std::vector<source::Language>& languages) {
  const bool has_target = std::ranges::any_of(
      options.rules, [](const auto& rule) { return !rule.second.make.empty(); });
  const source::TeachersSide side{options.provide, options.tests, options.submit, options.starter};
  const std::tuple key(side, has_target, options.needs_program);
  const std::lock_guard lock(mutex_);
  if (const auto known = needs_.find(key); known != needs_.end()) return known->second;
  source::ProvidedNeeds needs = source::needs_of_provided(side, languages);
  needs.by_make |= has_target;
  needs.only_tests = !options.needs_program;
  return needs_[key] = std::move(needs);
}

}  // namespace gauntlet::compile
