#include "grading/intake/work.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <utility>

#include "grading/intake/listing.hpp"
#include "source/file_kinds.hpp"
#include "source/litter.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

constexpr std::size_t kMostFiles = 10000;
constexpr int kDeepestFolder = 40;

using Place = AsideFile::Place;

// Where an entry lies. Without a place it is plainly part of the work.
struct Position {
  std::optional<Place> place;
  int depth = 0;
};

bool is_packed(const fs::path& file) {
  if (::access(file.c_str(), R_OK) != 0) return false;
  const std::string start = read_file_start(file, 4096);
  return starts_like_archive(start) && !source::foreign_kind_of(start);
}

bool is_litter_or_built(std::string_view path) {
  return source::is_within_tool_litter(path) || source::is_build_product(path);
}

// Walks the folders and archives of one upload, and gathers their files.
class WorkCollector {
 public:
  WorkCollector(fs::path scratch, const std::vector<std::string>& encodings,
                const std::vector<fs::path>& excluded)
      : scratch_(std::move(scratch)), allowance_{.encodings = encodings}, excluded_(excluded) {}

  Work collect(const Upload& attempt) {
    for (const SubmittedFile& file : attempt.files) {
      if (fs::is_directory(file.path)) {
        add(file, {});
      } else {
        sort(file, {});
      }
    }
    // These come last, so that they cannot use up a limit that the work needs.
    for (const auto& [file, position] : std::exchange(postponed_, {})) {
      if (position.place == Place::archive) work_.unpacked.push_back(file.name);
      add(file, position);
    }
    work_.refused.insert(work_.refused.end(), attempt.refused.begin(), attempt.refused.end());
    std::ranges::stable_sort(work_.files, {}, &SubmittedFile::name);
    return std::move(work_);
  }

 private:
  // Adds an entry in the way that its name asks for.
  void sort(const SubmittedFile& entry, Position position) {
    const std::string name = fs::path(entry.name).filename();
    const bool is_folder = fs::is_directory(fs::symlink_status(entry.path));
    if (position.place == Place::library && is_folder) return;
    const bool is_library = source::is_library(name) || source::is_part_of_environment(entry.path);
    if (!is_library && !source::is_litter(name)) return add(entry, position);
    const Position aside{is_library ? Place::library : std::max(position.place, {Place::litter}),
                         position.depth};
    if (!position.place && work_.litter.size() < kMostFiles) {
      work_.litter.push_back(entry.name + (is_folder ? "/" : ""));
    }
    if (source::is_build_product(name) && !is_folder) return;
    if (position.place) return add(entry, aside);
    postponed_.emplace_back(entry, aside);
  }

  void add(const SubmittedFile& file, Position position) {
    const std::size_t count =
        position.place ? work_.set_aside.size() : work_.files.size() + work_.refused.size();
    // The upload's own entries were named by the teacher or the LMS, so they may be links.
    const fs::file_status status =
        position.depth == 0 ? fs::status(file.path) : fs::symlink_status(file.path);
    if (count >= kMostFiles || position.depth > kDeepestFolder) {
      if (std::exchange(overflowed_, true)) return;
      work_.refused.push_back(
          {file.name, fmt::format("and others are past the limit of {} files or {} levels",
                                  kMostFiles, kDeepestFolder)});
    } else if (fs::is_directory(status)) {
      add_folder(file, position);
    } else if (fs::is_regular_file(status)) {
      add_file(file, position);
    } else if (!position.place) {
      work_.refused.push_back(
          {file.name, fs::is_symlink(status) ? "is a link" : "is not a regular file"});
    }
  }

  void add_folder(const SubmittedFile& folder, Position position) {
    // Litter that cannot be read must not cost the student a grade.
    if (position.place && ::access(folder.path.c_str(), R_OK | X_OK) != 0) return;
    for (SubmittedFile& entry : list_with_litter(folder.path, allowance_.encodings, excluded_)) {
      entry.name = (fs::path(folder.name) / entry.name).string();
      sort(entry, {position.place, position.depth + 1});
    }
  }

  void add_file(const SubmittedFile& file, Position position) {
    const bool may_unpack = position.place != Place::library;
    if (may_unpack && is_archive(file.name)) return add_archive(file, position);
    if (!position.place) {
      work_.files.push_back(file);
      if (is_packed(file.path)) {
        postponed_.emplace_back(file, Position{Place::archive, position.depth});
      }
    } else if (may_unpack && is_packed(file.path)) {
      add_archive(file, position);
    } else if (::access(file.path.c_str(), R_OK) == 0) {
      work_.set_aside.push_back({file, *position.place});
    }
  }

  void add_archive(const SubmittedFile& file, Position position) {
    const fs::path folder = scratch_ / std::to_string(archives_++);
    ExtractOptions options = allowance_;
    options.is_skipped = position.place ? is_litter_or_built : source::is_within_tool_litter;
    std::set<std::string> libraries;
    options.is_spare = [&](std::string_view path) {
      const auto library = source::library_in(path);
      if (!library) return !source::is_build_product(path);
      // One file of a library is always unpacked, so that its folder is there to be listed.
      return libraries.insert(*library).second || fs::path(path).parent_path() == *library;
    };
    try {
      for (RefusedEntry& entry : extract_nested(file.path, folder, options)) {
        if (source::is_within_litter(entry.name)) continue;
        work_.refused.push_back({file.name + "/" + entry.name, std::move(entry.reason)});
      }
    } catch (const InputError& error) {
      const Diagnostic& fault = error.diagnostics().front();
      const std::string inner =
          fault.file.substr(std::min(file.path.string().size(), fault.file.size()));
      work_.refused.push_back({file.name + inner, fault.cause});
      fs::remove_all(folder);
      return;
    }
    // All of a student's archives share one allowance.
    for (const fs::path& name : files_below(folder)) {
      allowance_.bytes -= std::min<std::uint64_t>(allowance_.bytes, fs::file_size(folder / name));
    }
    add_folder({file.name, folder}, position);
  }

  fs::path scratch_;
  ExtractOptions allowance_;
  const std::vector<fs::path>& excluded_;
  Work work_;
  std::vector<std::pair<SubmittedFile, Position>> postponed_;
  std::size_t archives_ = 0;
  bool overflowed_ = false;
};

}  // namespace

Work open_attempt(const Upload& attempt, const fs::path& scratch,
                  const std::vector<std::string>& encodings,
                  const std::vector<fs::path>& excluded) {
  return WorkCollector(scratch, encodings, excluded).collect(attempt);
}

}  // namespace gauntlet::grading
