#include "grading/shards.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "grading/intake/listing.hpp"
#include "support/content.hpp"
#include "support/hash.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

void add_contents(const fs::path& path, const std::vector<fs::path>& excluded, Key& key) {
  const fs::file_status status = fs::symlink_status(path);
  if (::access(path.c_str(), R_OK) != 0) return;
  if (fs::is_regular_file(status)) key.add(sha256(*Content::of_file(path).open()));
  if (!fs::is_directory(status)) return;
  for (const SubmittedFile& file : list_folder(path, {}, excluded)) {
    add_contents(file.path, excluded, key);
  }
}

}  // namespace

Shard parse_shard(const std::string& text) {
  constexpr std::int64_t kMostShards = 100000;
  const std::vector<std::string> parts = split(text, '/');
  const std::int64_t index = parse_integer(trim(parts.front())).value_or(0);
  const std::int64_t count = parse_integer(trim(parts.back())).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count || count > kMostShards) {
    throw InputError("--shard", fmt::format("'{}' is not a shard", excerpt(text, 60)),
                     "Write I/N with I from 1 to N, such as 2/5.");
  }
  return {static_cast<std::size_t>(index), static_cast<std::size_t>(count)};
}

void keep_shard(ClassList& list, Shard shard) {
  if (shard.count == 1) return;
  Key contents;
  for (const ClassMember& member : list.members) {
    for (const Upload& attempt : member.attempts) {
      for (const SubmittedFile& file : attempt.files) {
        add_contents(file.path, list.excluded, contents);
      }
    }
  }
  list.course.contents_hash = contents.hex();
  std::vector<ClassMember> kept;
  for (std::size_t i = shard.index - 1; i < list.members.size(); i += shard.count) {
    kept.push_back(std::move(list.members[i]));
  }
  list.members = std::move(kept);
  list.course.shard = shard;
}

}  // namespace gauntlet::grading
