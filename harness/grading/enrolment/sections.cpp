#include "grading/enrolment/sections.hpp"

#include <unistd.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "grading/enrolment/identify.hpp"
#include "grading/intake/listing.hpp"
#include "grading/lms/lms.hpp"
#include "support/error.hpp"

namespace gauntlet::grading {
namespace {

// Reads a submission as if it were a download. It returns nothing if that is not possible; what is
// wrong with it is then reported when it is graded.
std::optional<Download> read_inside(const Submission& submission, const fs::path& scratch,
                                    DownloadOptions options) {
  const Upload& upload = submission.attempts.front();
  if (upload.files.size() != 1) return std::nullopt;
  const SubmittedFile& file = upload.files.front();
  if (!file.name.empty() && !is_archive(file.name)) return std::nullopt;
  options.may_be_a_students = true;
  try {
    return read_download(file.path, scratch, options);
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const fs::filesystem_error&) {
    return std::nullopt;
  }
}

// Without a roster only the name can tell, and "3班-张三" is one student's.
bool is_only_a_section_name(const std::string& label) {
  const auto is_long = [](const Word& word) {
    return word.letters.size() > 2 && !is_digit(word.letters.front());
  };
  return is_section_name(label) && std::ranges::count_if(words_of(label), is_long) == 1;
}

// Such a label may number a section or a problem as well as a student.
bool is_small_number(const std::string& label) { return label.size() <= 2 && is_all_digits(label); }

// The names of its folders and archives, and what bob_rooks.c has besides the problem's name.
std::vector<std::string> labels_inside(const Submission& submission,
                                       const DownloadOptions& options) {
  std::vector<std::string> labels;
  const auto add = [&](const SubmittedFile& file, bool is_folder) {
    const auto claim = claim_by_name({file, is_folder}, options);
    if (claim && (is_folder || is_archive(file.name) || claim->who.names_problem) &&
        !is_project_part(file.name, options) && claim->who.label.size() > 2) {
      labels.push_back(claim->who.label);
    }
  };
  std::error_code unreadable;
  for (const Upload& attempt : submission.attempts) {
    for (const SubmittedFile& file : attempt.files) {
      if (!fs::is_directory(file.path, unreadable)) {
        if (submission.from_lms) add(file, false);
      } else if (::access(file.path.c_str(), R_OK | X_OK) == 0) {
        for (const SubmittedFile& entry :
             list_folder(file.path, options.encodings, options.excluded)) {
          add(entry, fs::is_directory(entry.path, unreadable));
        }
      }
    }
  }
  return labels;
}

void append(auto& to, auto& from) {
  for (auto& item : from) to.push_back(std::move(item));
}

// Puts the submissions of a download back into it, one by one, with those of sections taken apart.
class SectionOpener {
 public:
  SectionOpener(Download& download, const Roster& roster, const DownloadOptions& options)
      : download_(download),
        has_roster_(!roster.entries.empty()),
        index_(roster, download),
        options_(options) {}

  void add(Submission submission, const fs::path& scratch) {
    const Fit fit = index_.identify(submission).fit;
    auto inner =
        may_be_section(submission, fit) ? read_inside(submission, scratch, options_) : std::nullopt;
    submission.holds_several =
        inner && inner->submissions.size() > 1 && !inner->resembles_one_student;
    const bool is_of_lms = inner && submission.holds_several && inner->submissions[0].from_lms;
    if (!inner || (!is_of_lms && !holds_students(submission, fit, *inner))) {
      fs::remove_all(scratch);
      if (has_roster_) submission.inner_labels = labels_inside(submission, options_);
      download_.submissions.push_back(std::move(submission));
      return;
    }
    if (is_of_lms) download_.layout = inner->layout;
    // The members of a team may have a folder each, too.
    for (Submission& part : inner->submissions) {
      part.section = submission.label;
      if (fit == Fit::team && !is_of_lms) part.team_folder = submission.label;
    }
    for (const RefusedEntry& entry : submission.attempts.front().refused) {
      inner->strays.push_back({.entry = {.file = {.name = entry.name}}, .may_be_program = true});
    }
    append(download_.submissions, inner->submissions);
    append(download_.strays, inner->strays);
    append(download_.notices, inner->notices);
  }

 private:
  bool may_be_section(const Submission& submission, Fit fit) const {
    if (submission.from_lms) return false;
    if (!has_roster_) return is_only_a_section_name(submission.label);
    if (fit == Fit::ambiguous) return is_section_name(submission.label);
    const auto is_small_id = [&](const Word& word) {
      return is_small_number(word.letters) && !index_.named(word.letters).empty();
    };
    return fit == Fit::doubtful || fit == Fit::team ||
           (download_.layout == "folders" &&
            std::ranges::any_of(words_of(submission.label), is_small_id));
  }

  // Whether most entries are named after students. In a folder that is not named like a group, one
  // such name may be chance, as that of max.c is.
  bool holds_students(const Submission& submission, Fit fit, const Download& inner) const {
    if (!has_roster_) return !inner.resembles_one_student;
    const bool is_section = is_section_name(submission.label);
    const auto named = std::ranges::count_if(inner.submissions, [&](const Submission& part) {
      // A section may hold teams, but a team may not.
      const Fit part_fit = index_.identify(part).fit;
      return (is_section || !is_small_number(part.label)) && part_fit != Fit::doubtful &&
             (fit != Fit::team || part_fit != Fit::team);
    });
    // late/ann/ and late/ann_rooks.c are Ann's.
    const bool is_plainly_named =
        fit == Fit::doubtful && (inner.layout == "folders" || inner.submissions[0].names_problem);
    const bool is_one_enough =
        (is_section || fit == Fit::team || is_plainly_named) && !inner.resembles_one_student;
    return 2 * named >= std::ssize(inner.submissions) && (named > 1 || is_one_enough);
  }

  Download& download_;
  bool has_roster_;
  RosterIndex index_;
  const DownloadOptions& options_;
};

}  // namespace

void open_sections(Download& download, const Roster* roster,
                   const std::map<std::string, std::string>& identities, const fs::path& scratch,
                   const DownloadOptions& options) {
  const Roster nobody;
  SectionOpener opener(download, roster != nullptr ? *roster : nobody, options);
  std::size_t count = 0;
  for (Submission& submission : std::exchange(download.submissions, {})) {
    if (identities.contains(submission.label)) {
      download.submissions.push_back(std::move(submission));
    } else {
      opener.add(std::move(submission), scratch / std::to_string(count++));
    }
  }
}

}  // namespace gauntlet::grading
