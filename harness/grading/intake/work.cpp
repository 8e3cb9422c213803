#include "grading/intake/work.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "grading/intake/listing.hpp"
#include "source/litter.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

constexpr std::size_t kMostFiles = 10000;
constexpr int kDeepestFolder = 40;

// Walks the folders and archives of one upload, and gathers their files.
class WorkCollector {
 public:
  WorkCollector(fs::path scratch, const std::vector<std::string>& encodings,
                const std::vector<fs::path>& excluded)
      : scratch_(std::move(scratch)),
        allowance_{.is_skipped = source::is_within_tool_litter, .encodings = encodings},
        excluded_(excluded) {}

  void add(const SubmittedFile& file, int depth = 0) {
    if (work_.files.size() + work_.refused.size() >= kMostFiles || depth > kDeepestFolder) {
      if (!std::exchange(overflowed_, true)) {
        refuse(file, fmt::format("and others are past the limit of {} files or {} levels",
                                 kMostFiles, kDeepestFolder));
      }
    } else if (fs::is_directory(file.path)) {
      add_folder(file, depth);
    } else if (!fs::is_regular_file(file.path)) {
      refuse(file, "is not a regular file");
    } else if (is_archive(file.name)) {
      add_archive(file, depth);
    } else {
      work_.files.push_back(file);
    }
  }

  Work take() { return std::move(work_); }

 private:
  void add_folder(const SubmittedFile& folder, int depth) {
    for (SubmittedFile& entry : list_folder(folder.path, allowance_.encodings, excluded_)) {
      entry.name = (fs::path(folder.name) / entry.name).string();
      if (fs::is_symlink(entry.path)) {
        refuse(entry, "is a link");
      } else {
        add(entry, depth + 1);
      }
    }
  }

  void add_archive(const SubmittedFile& file, int depth) {
    const fs::path folder = scratch_ / std::to_string(archives_++);
    try {
      for (RefusedEntry& entry : extract_nested(file.path, folder, allowance_)) {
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
    add_folder({file.name, folder}, depth);
  }

  void refuse(const SubmittedFile& file, std::string reason) {
    work_.refused.push_back({file.name, std::move(reason)});
  }

  fs::path scratch_;
  ExtractOptions allowance_;
  const std::vector<fs::path>& excluded_;
  Work work_;
  std::size_t archives_ = 0;
  bool overflowed_ = false;
};

}  // namespace

Work open_attempt(const Upload& attempt, const fs::path& scratch,
                  const std::vector<std::string>& encodings,
                  const std::vector<fs::path>& excluded) {
  WorkCollector collector(scratch, encodings, excluded);
  std::vector<RefusedEntry> litter;
  for (const SubmittedFile& file : attempt.files) {
    if (fs::is_directory(file.path) ||
        !source::is_litter(fs::path(file.name).filename().string())) {
      collector.add(file);
    } else {
      litter.push_back({file.name, "is a backup or a build product"});
    }
  }
  Work work = collector.take();
  // A student who uploaded only litter took it for their program, so it is reported.
  if (litter.size() == attempt.files.size()) work.refused = std::move(litter);
  work.refused.insert(work.refused.end(), attempt.refused.begin(), attempt.refused.end());
  std::ranges::stable_sort(
      work.files, [](const SubmittedFile& a, const SubmittedFile& b) { return a.name < b.name; });
  return work;
}

}  // namespace gauntlet::grading
