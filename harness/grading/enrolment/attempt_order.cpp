#include "grading/enrolment/attempt_order.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "grading/intake/listing.hpp"
#include "grading/lms/lms.hpp"
#include "support/hash.hpp"

namespace gauntlet::grading {
namespace {

// The hash and the name of each file, in that order.
using FileHashes = std::vector<std::pair<std::string, std::string>>;

void add_hashes(const SubmittedFile& file, int depth, const std::vector<fs::path>& excluded,
                FileHashes& hashes) {
  constexpr int kDeepestCompared = 40;
  // The upload's own entries were named by the teacher or the LMS, so they may be links.
  const fs::file_status status = depth == 0 ? fs::status(file.path) : fs::symlink_status(file.path);
  if (fs::is_regular_file(status)) {
    hashes.emplace_back(sha256(*Content::of_file(file.path).open()), file.name);
  } else if (fs::is_directory(status) && depth < kDeepestCompared) {
    for (SubmittedFile& entry : list_folder(file.path, default_encodings(), excluded)) {
      entry.name = (fs::path(file.name) / entry.name).string();
      add_hashes(entry, depth + 1, excluded, hashes);
    }
  }
}

// An upload that cannot be read has no hashes, and so is nobody's copy.
FileHashes hashes_of(const Upload& upload, const std::vector<fs::path>& excluded) try {
  FileHashes hashes;
  for (const SubmittedFile& file : upload.files) add_hashes(file, 0, excluded, hashes);
  for (const RefusedEntry& entry : upload.refused) hashes.emplace_back(entry.reason, entry.name);
  std::ranges::sort(hashes);
  return hashes;
} catch (const std::exception&) {
  return {};
}

// A student may put their own name before that of an emailed file, as in ann_sum.c.
bool has_same_files(const FileHashes& some, const FileHashes& others) {
  return !some.empty() && std::ranges::equal(some, others, [](const auto& a, const auto& b) {
    return a.first == b.first && (a.second.ends_with(b.second) || b.second.ends_with(a.second));
  });
}

// An LMS may show that the same files were submitted twice. That makes two attempts, as it does
// within one download.
bool may_be_one_upload(const Upload& one, const Upload& other) {
  if (one.origin.download == other.origin.download) return false;
  if (one.time && other.time) return one.time == other.time;
  return one.origin.lms != other.origin.lms ||
         (one.origin.serial == other.origin.serial && one.marked_late == other.marked_late);
}

bool is_dated(const Upload& upload) { return upload.time || is_marked_by_lms(upload); }

// Of two copies, the earlier one counts. If one is late and the other may be earlier, the other is
// kept, so that the teacher is asked for its time.
bool is_better_copy(const Upload& one, const Upload& other, const Terms& terms) {
  if (is_known_before(other, one, terms)) return false;
  if (is_known_before(one, other, terms)) return true;
  const auto rank = [&](const Upload& upload) {
    const bool is_late = upload.time ? lateness_of(terms, upload.time).late : upload.marked_late;
    if (!is_dated(upload)) return 1;
    if (!is_late) return 0;
    return upload.time ? 3 : 2;
  };
  return rank(one) < rank(other);
}

// A student may go back to their first version. Its copy is then an attempt of its own, so it must
// stay if it may lie on the other side of a different attempt.
bool may_be_return(const Upload& copy, const Upload& kept, const std::vector<Upload>& all,
                   const Terms& terms) {
  return std::ranges::any_of(all, [&](const Upload& other) {
    return other.copy_group != kept.copy_group &&
           ((is_known_before(kept, other, terms) && !is_known_before(copy, other, terms)) ||
            (is_known_before(other, kept, terms) && !is_known_before(other, copy, terms)));
  });
}

void drop_copies(std::vector<Upload>& attempts, const Terms& terms) {
  for (std::size_t i = 0; i < attempts.size(); ++i) {
    for (std::size_t k = i + 1; k < attempts.size(); ++k) {
      if (attempts[i].copy_group == 0 || attempts[i].copy_group != attempts[k].copy_group) continue;
      if (is_better_copy(attempts[k], attempts[i], terms)) std::swap(attempts[i], attempts[k]);
      if (!may_be_return(attempts[k], attempts[i], attempts, terms)) {
        attempts.erase(attempts.begin() + static_cast<std::ptrdiff_t>(k--));
      } else if (attempts[k].time_row == TimeRow::for_everyone) {
        // The time of a whole download does not show that its copy was submitted again.
        attempts[k].time.reset();
      }
    }
  }
}

}  // namespace

bool has_several_downloads(const std::vector<Upload>& attempts) {
  return std::ranges::any_of(attempts, [&](const Upload& attempt) {
    return attempt.origin.download != attempts.front().origin.download;
  });
}

bool is_marked_by_lms(const Upload& upload) { return find_lms(upload.origin.lms).marks_late_work; }

bool is_known_before(const Upload& one, const Upload& other, const Terms& terms) {
  // Work that has the time of its whole download may have come at any time before that.
  const bool is_vague =
      other.time_row == TimeRow::for_everyone && one.time_row != TimeRow::for_everyone;
  if (one.time && other.time && !is_vague) return *one.time < *other.time;
  if (one.origin.serial > 0 && other.origin.serial > 0) {
    return one.origin.serial < other.origin.serial;
  }
  if (!terms.deadline) return false;
  const bool is_in_time =
      one.time ? *one.time <= *terms.deadline : is_marked_by_lms(one) && !one.marked_late;
  // The LMS may not know of an extension.
  return is_in_time &&
         (other.time ? *other.time > *terms.deadline : other.marked_late && !terms.extended);
}

void find_copies(std::vector<Upload>& attempts, const std::vector<fs::path>& excluded) {
  if (!has_several_downloads(attempts)) return;
  std::vector<FileHashes> hashes;
  std::vector<std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < attempts.size(); ++i) {
    hashes.push_back(hashes_of(attempts[i], excluded));
    const auto is_copy = [&](std::size_t k) {
      return may_be_one_upload(attempts[i], attempts[k]) && has_same_files(hashes[i], hashes[k]);
    };
    std::size_t group = 0;
    while (group < groups.size() && !std::ranges::all_of(groups[group], is_copy)) ++group;
    if (group == groups.size()) groups.emplace_back();
    groups[group].push_back(i);
    attempts[i].copy_group = group + 1;
  }
}

void join_attempts(std::vector<Upload>& attempts, const Terms& terms) {
  if (!has_several_downloads(attempts)) return;
  drop_copies(attempts, terms);
  std::stable_partition(attempts.begin(), attempts.end(), is_dated);
  // The order is only partial, so each turn takes the first upload that has none before it.
  for (auto next = attempts.begin(); next != attempts.end(); ++next) {
    const auto first = std::find_if(next, attempts.end(), [&](const Upload& upload) {
      return std::none_of(next, attempts.end(), [&](const Upload& other) {
        return is_known_before(other, upload, terms);
      });
    });
    if (first != attempts.end()) std::rotate(next, first, first + 1);
  }
}

}  // namespace gauntlet::grading
