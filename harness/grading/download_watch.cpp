#include "grading/download_watch.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>

#include "source/litter.hpp"
#include "support/printable.hpp"

namespace gauntlet::grading {
namespace {

std::optional<std::string> first_change(const std::map<fs::path, std::string>& before,
                                        const std::map<fs::path, std::string>& now) {
  const auto [was, is] = std::ranges::mismatch(before, now);
  if (was == before.end() && is == now.end()) return std::nullopt;
  const bool is_new = is != now.end() && !before.contains(is->first);
  const fs::path& path = is_new ? is->first : was->first;
  const char* const change = now.contains(path) ? "changed" : "was moved or removed";
  return fmt::format("the download changed during the run: '{}' {}", excerpt(path.native(), 300),
                     is_new ? "was added" : change);
}

}  // namespace

DownloadWatch::DownloadWatch(const ClassList& list, const std::vector<fs::path>& downloads,
                             const std::vector<fs::path>& outputs)
    : list_(list), ignored_(list.excluded) {
  for (const fs::path& output : outputs) {
    if (!output.empty()) ignored_.push_back(fs::weakly_canonical(fs::absolute(output)));
  }
  // An archive was unpacked before the run, so whatever happens to it changes no score.
  for (const fs::path& download : downloads) {
    if (fs::is_directory(download)) folders_.insert(fs::canonical(download));
  }
  const std::set<fs::path> roots = folders_;
  for (const ClassMember& member : list.members) {
    members_.push_back(stamps_of(member));
    for (const Upload& attempt : member.attempts) {
      for (const SubmittedFile& file : attempt.files) {
        // It may have gone since the class was listed, while this run waited for another.
        std::error_code gone;
        if (!fs::exists(fs::symlink_status(file.path, gone))) members_.back()[file.path] = "listed";
        const fs::path folder = file.path.parent_path();
        const auto holds_it = [&](const fs::path& root) { return is_within(folder, root); };
        if (std::ranges::any_of(roots, holds_it)) folders_.insert(folder);
      }
    }
  }
  listing_ = stamps_of_listing();
}

std::optional<std::string> DownloadWatch::change_for(std::size_t member) const {
  return first_change(members_[member], stamps_of(list_.members[member]));
}

std::optional<std::string> DownloadWatch::change_for_all() const {
  return first_change(listing_, stamps_of_listing());
}

DownloadWatch::Stamps DownloadWatch::stamps_of(const ClassMember& member) const {
  constexpr int kDeepestWatched = 40;
  Stamps stamps;
  for (const Upload& attempt : member.attempts) {
    for (const SubmittedFile& file : attempt.files) {
      add_stamps(file.path, true, kDeepestWatched, stamps);
    }
  }
  return stamps;
}

DownloadWatch::Stamps DownloadWatch::stamps_of_listing() const {
  Stamps stamps;
  for (const fs::path& folder : folders_) add_stamps(folder, false, 1, stamps);
  return stamps;
}

void DownloadWatch::add_stamps(const fs::path& path, bool with_details, int levels,
                               Stamps& stamps) const {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return;
  std::string& stamp = stamps[path];
  if (with_details && S_ISREG(status.st_mode)) {
    stamp = fmt::format("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
  }
  if (levels == 0 || !S_ISDIR(status.st_mode)) return;
  std::error_code gone;
  for (fs::directory_iterator entry(path, gone); entry != fs::end(entry); entry.increment(gone)) {
    // File managers and editors write litter when the teacher only looks at the work.
    const std::string name = entry->path().filename();
    if (source::is_tool_litter(name) || source::is_environment(name) ||
        has(ignored_, entry->path())) {
      continue;
    }
    add_stamps(entry->path(), with_details, entry->is_symlink(gone) ? 0 : levels - 1, stamps);
  }
}

}  // namespace gauntlet::grading
