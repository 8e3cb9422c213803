#include "grading/enrolment/download.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <utility>

#include "grading/intake/listing.hpp"
#include "grading/lms/lms.hpp"
#include "source/litter.hpp"
#include "support/encoding/unicode.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// The folder of a download that has an entry for each student, with notices about files that could
// not be unpacked.
struct Top {
  std::vector<TopEntry> entries;
  std::vector<TopEntry> others;  // documents and litter, which say nothing about the layout
  std::vector<Notice> notices;
};

// How a download was read: the name of its layout, and whose its entries are.
struct Reading {
  std::string layout;
  Claims claims;
};

bool has_lms_name(const std::string& name, const std::string& zone) {
  return std::ranges::any_of(lms_table(), [&](const Lms& lms) {
    return lms.parse_name != nullptr && lms.parse_name(name, zone);
  });
}

std::optional<Reading> read_lms_layout(const std::vector<TopEntry>& entries,
                                       const DownloadOptions& options) {
  std::optional<Reading> reading;
  for (const Lms& lms : lms_table()) {
    const auto parse = [&](const TopEntry& entry) {
      return lms.parse_name != nullptr ? lms.parse_name(entry.file.name, options.time_zone)
                                       : std::nullopt;
    };
    auto claims = lms.read_download != nullptr ? lms.read_download(entries, options)
                                               : claims_by_lms_name(entries, parse);
    if (!claims) continue;
    for (Claim& claim : *claims) claim.origin.lms = lms.name;
    reading = {lms.name, std::move(*claims)};
    if (!lms.has_ambiguous_names) break;
  }
  return reading;
}

// The name of the layout of a download whose entries are claimed by their plain names.
std::string plain_layout(const std::vector<TopEntry>& entries) {
  const auto most = [&](const auto& fits) {
    return 2 * std::ranges::count_if(entries, fits) > std::ssize(entries);
  };
  const auto is_repository = [](const TopEntry& entry) {
    std::error_code unreadable;
    return entry.is_folder && fs::exists(entry.file.path / ".git", unreadable);
  };
  if (most(is_repository)) return "repositories";
  for (const Lms& lms : lms_table()) {
    const auto is_named = [&](const TopEntry& entry) {
      return lms.is_archive_name(entry.file.name);
    };
    if (lms.is_archive_name != nullptr && most(is_named)) return lms.name;
  }
  return most([](const TopEntry& entry) { return entry.is_folder; }) ? "folders" : "flat";
}

// What a system adds to any folder. It never holds work, so it is the one thing that is not
// reported.
bool is_never_work(std::string_view name) {
  static const std::vector<std::string> names = {".ds_store", ".git", "__macosx", "desktop.ini",
                                                 "thumbs.db"};
  return name.starts_with("._") || has(names, lowercase(name));
}

bool shows_layout(const TopEntry& entry, const DownloadOptions& options) {
  const std::string& name = entry.file.name;
  // Moodle gives a student who has only one name a dot for the other.
  if (is_lms_extra(entry) || has_lms_name(name, options.time_zone)) {
    return !name.starts_with('.') || name.starts_with(". ");
  }
  // A folder may be a student's even if it has a name like liam.o.
  if (entry.is_folder) return !source::is_tool_litter(name) && !source::is_environment(name);
  return !source::is_litter(name) &&
         (is_source_name(name, options) || claim_by_name(entry, options));
}

Top list_top(const fs::path& folder, std::vector<RefusedEntry> refused,
             const DownloadOptions& options) {
  Top top;
  std::vector<TopEntry> all;
  std::map<std::string, std::size_t> index_of;
  for (SubmittedFile& file :
       list_folder(folder, options.encodings, options.excluded, is_never_work)) {
    if (options.may_be_a_students && fs::is_symlink(file.path)) {
      refused.push_back({file.name, "is a link"});
      continue;
    }
    std::error_code broken_link;
    const bool is_folder = fs::is_directory(file.path, broken_link);
    index_of[file.name] = all.size();
    all.push_back({.file = std::move(file), .is_folder = is_folder});
  }
  for (RefusedEntry& entry : refused) {
    const std::string first = entry.name.substr(0, entry.name.find('/'));
    if (first.empty() || first == ".." || first == "." || first.ends_with(':')) {
      top.notices.push_back({.text = fmt::format("'{}' {}", entry.name, entry.reason),
                             .remedy = "It was not unpacked. Check where the archive is from."});
    } else if (!is_never_work(first)) {
      const auto [known, is_new] = index_of.emplace(first, all.size());
      if (is_new) all.push_back({.file = {.name = first}, .is_folder = first != entry.name});
      all[known->second].refused.push_back(std::move(entry));
    }
  }
  for (TopEntry& entry : all) {
    (shows_layout(entry, options) ? top.entries : top.others).push_back(std::move(entry));
  }
  return top;
}

bool is_packed(const TopEntry& entry) { return entry.is_folder || is_archive(entry.file.name); }

bool is_problem_name(const std::string& name, const DownloadOptions& options) {
  return std::ranges::any_of(options.problem_names, [&](const std::string& problem) {
    return fold_to_letters(problem) == fold_to_letters(name);
  });
}

// Whether the download has a folder for each problem. Reading that as a folder for each student
// would give grades to the problems.
bool is_sorted_by_problem(const std::vector<TopEntry>& entries, const DownloadOptions& options) {
  const auto is_problem = [&](const TopEntry& entry) {
    return entry.is_folder && is_problem_name(entry.file.name, options);
  };
  const auto problems = std::ranges::count_if(entries, is_problem);
  return problems > 1 && problems == std::ranges::count_if(entries, is_packed);
}

// Whether these entries are the files of one student, and not the students of a class. One entry
// with a problem's name proves little: a class may have the statement rooks.pdf beside it, or a
// student who is called max.
bool is_one_students(const std::vector<TopEntry>& entries, const DownloadOptions& options) {
  static const std::vector<std::string> usual_names = {
      "app",       "bin",      "build",   "code",  "data",    "doc",  "docs",
      "functions", "helper",   "helpers", "inc",   "include", "lib",  "out",
      "program",   "solution", "test",    "tests", "util",    "utils"};
  std::size_t parts = 0;
  std::size_t usual = 0;
  std::size_t people = 0;
  std::size_t sources = 0;
  for (const TopEntry& entry : entries) {
    if (!is_packed(entry) && !is_source_name(entry.file.name, options)) continue;
    const std::string stem = fold_to_letters(fs::path(entry.file.name).stem().string());
    // A folder or a file like ann_rooks.c may be named after a student. A file like queue.c is
    // probably not.
    const auto claim = claim_by_name(entry, options);
    if (is_project_part(entry.file.name, options)) {
      ++parts;
    } else if (has(usual_names, stem)) {
      ++usual;
    } else {
      ++(is_packed(entry) || (claim && fold_to_letters(claim->who.label) != stem) ? people
                                                                                  : sources);
    }
  }
  if (parts == 0) return usual > 0 && usual >= people + sources;
  return people <= 3 * parts && sources <= 10 * (parts + usual);
}

// If one folder wraps the whole class, this returns its contents. It returns nothing if that folder
// is more likely the work of the only student.
std::optional<Top> unwrap(const Top& top, const DownloadOptions& options) {
  const auto is_work = [&](const TopEntry& entry) {
    return claim_by_name(entry, options).has_value();
  };
  if (std::ranges::count_if(top.entries, is_work) != 1) return std::nullopt;
  const TopEntry& lone = *std::ranges::find_if(top.entries, is_work);
  const bool is_plain_folder =
      lone.is_folder && !lone.file.path.empty() && !fs::exists(lone.file.path / ".git");
  if (!is_plain_folder || read_lms_layout(top.entries, options)) return std::nullopt;
  std::vector<RefusedEntry> refused = lone.refused;
  for (RefusedEntry& entry : refused) entry.name.erase(0, lone.file.name.size() + 1);
  Top inner = list_top(lone.file.path, std::move(refused), options);
  inner.notices.insert(inner.notices.end(), top.notices.begin(), top.notices.end());
  inner.others.insert(inner.others.end(), top.others.begin(), top.others.end());
  for (const TopEntry& entry : top.entries) {
    if (&entry != &lone) inner.others.push_back(entry);
  }

  if (read_lms_layout(inner.entries, options)) return inner;
  if (options.is_student) {
    const auto students = std::ranges::count_if(inner.entries, [&](const TopEntry& entry) {
      const auto claim = claim_by_name(entry, options);
      return claim && options.is_student(claim->who.label);
    });
    // In a student's folder, a name such as max.c or 2/ may fit the roster by chance.
    const bool is_student = options.is_student(lone.file.name);
    if (options.is_group(lone.file.name) || (is_student && students < 2)) return std::nullopt;
    if (!is_student && 2 * students > std::ssize(inner.entries)) return inner;
  }
  if (is_one_students(inner.entries, options)) return std::nullopt;
  if (auto deeper = unwrap(inner, options)) return deeper;
  // Loose source files may be one student's answers, unless there are more of them than there are
  // problems.
  const std::vector<TopEntry>& entries = inner.entries;
  const auto packed = std::ranges::count_if(entries, is_packed);
  const auto named = std::ranges::count_if(entries, is_work);
  if (packed < 2 && named <= std::ssize(options.problem_names)) return std::nullopt;
  return inner;
}

void check_readable(const fs::path& source) {
  if (::access(source.c_str(), R_OK) == 0) return;
  throw InputError(source, "does not exist or cannot be read",
                   "Name the folder of submissions, or the archive that the LMS gave you.");
}

Top open_top(const fs::path& source, const fs::path& scratch, const DownloadOptions& options) {
  check_readable(source);
  if (fs::is_directory(source)) return list_top(source, {}, options);
  ExtractOptions limits{.encodings = options.encodings};
  if (!options.may_be_a_students) {
    limits.bytes = 65536 * kMebibyte;
    limits.entries = 2000000;
    limits.file_bytes = 256 * kMebibyte;
  }
  const fs::path folder = scratch / "download";
  return list_top(folder, extract_archive(source, folder, limits), options);
}

// Claims by their plain names the entries that no LMS has named. What is left joins `top.others`.
void claim_the_rest(Top& top, const DownloadOptions& options, Reading& reading) {
  std::vector<bool> claimed(top.entries.size());
  for (const Claim& claim : reading.claims) claimed[claim.entry] = true;
  for (std::size_t i = 0; i < top.entries.size(); ++i) {
    const TopEntry& entry = top.entries[i];
    if (claimed[i] || has(find_lms(reading.layout).extra_files, entry.file.name)) continue;
    auto claim = claim_by_name(entry, options);
    if (!claim) {
      top.others.push_back(entry);
      continue;
    }
    if (reading.layout != "flat" && !is_packed(entry)) {
      top.notices.push_back(
          {.text = fmt::format("The loose file '{}' was taken for the work of '{}'",
                               entry.file.name, claim->who.label),
           .remedy = "If it is not, move it away."});
    }
    claim->entry = i;
    reading.claims.push_back(std::move(*claim));
  }
}

// In a flat folder, ann_rooks.c.bak is as much Ann's as ann_rooks.c is. This claims such entries,
// and returns the others.
std::vector<Stray> claim_strays(Top& top, const DownloadOptions& options, Reading& reading) {
  std::vector<Stray> strays;
  for (TopEntry& entry : top.others) {
    Stray stray = describe_stray(std::move(entry), options);
    if (reading.layout != "flat" || !stray.is_named_like_work) {
      strays.push_back(std::move(stray));
      continue;
    }
    reading.claims.push_back({.entry = top.entries.size(),
                              .owner = fold(stray.who.label),
                              .who = stray.who,
                              .file = stray.entry.file.name});
    top.entries.push_back(std::move(stray.entry));
  }
  return strays;
}

TopEntry claimed_part(const Claim& claim, TopEntry entry) {
  if (claim.part.empty()) return entry;
  const std::string start = entry.file.name + "/" + claim.part + "/";
  std::erase_if(entry.refused,
                [&](const RefusedEntry& one) { return !one.name.starts_with(start); });
  if (!entry.file.path.empty()) entry.file.path /= claim.part;
  if (!fs::exists(entry.file.path)) entry.file.path.clear();
  return entry;
}

void add_claim(const Claim& claim, const TopEntry& entry, Upload& attempt) {
  attempt.time = claim.time;
  if (claim.origin.serial >= attempt.origin.serial) attempt.origin = claim.origin;
  attempt.marked_late = attempt.marked_late || claim.marked_late;
  if (claim.file && !entry.file.path.empty()) {
    // Two questions of a quiz may each have a main.c, so the second gets a folder.
    const auto is_namesake = [&](const SubmittedFile& file) { return file.name == claim.file; };
    const bool is_taken = !entry.is_folder && std::ranges::any_of(attempt.files, is_namesake);
    const std::string folder = is_taken ? std::to_string(attempt.files.size() + 1) + "/" : "";
    attempt.files.push_back({folder + *claim.file, entry.file.path});
  }
  attempt.refused.insert(attempt.refused.end(), entry.refused.begin(), entry.refused.end());
}

std::vector<Submission> gather(const Claims& claims, const std::vector<TopEntry>& entries) {
  std::vector<Submission> submissions;
  std::map<std::string, std::size_t> submission_of;
  std::map<std::pair<std::string, std::string>, std::size_t> attempt_of;
  for (const Claim& claim : claims) {
    const auto [owner, is_new] = submission_of.emplace(claim.owner, submissions.size());
    if (is_new) submissions.push_back(claim.who);
    Submission& submission = submissions[owner->second];
    if (submission.name.empty()) submission.name = claim.who.name;
    const auto [attempt, is_next] =
        attempt_of.emplace(std::pair(claim.owner, claim.attempt), submission.attempts.size());
    if (is_next) submission.attempts.emplace_back();
    if (is_next && !claim.unread_time.empty()) submission.unread_times.push_back(claim.unread_time);
    add_claim(claim, claimed_part(claim, entries[claim.entry]),
              submission.attempts[attempt->second]);
  }
  for (Submission& submission : submissions) {
    std::ranges::stable_sort(submission.attempts,
                             [](const Upload& a, const Upload& b) { return a.time < b.time; });
  }
  return submissions;
}

Download read_top(Top top, const fs::path& source, const DownloadOptions& options) {
  Reading reading =
      read_lms_layout(top.entries, options).value_or(Reading{.layout = plain_layout(top.entries)});
  DownloadOptions naming = options;
  naming.problem_comes_first = names_start_with_problems(top.entries, options);
  Download download{.layout = reading.layout,
                    .resembles_one_student = is_one_students(top.entries, options)};
  claim_the_rest(top, naming, reading);
  download.strays = claim_strays(top, naming, reading);
  download.submissions = gather(reading.claims, top.entries);
  download.notices = std::move(top.notices);
  if (download.submissions.empty() && !options.may_be_empty) {
    throw InputError(source, "holds no submissions",
                     "Give each student a folder, or name each file after its student.");
  }
  return download;
}

}  // namespace

Download read_download(const fs::path& source, const fs::path& scratch,
                       const DownloadOptions& options) {
  Top top = open_top(source, scratch, options);
  while (auto inner = unwrap(top, options)) top = std::move(*inner);
  if (is_sorted_by_problem(top.entries, options)) {
    throw InputError(source, "is sorted by problem, not by student",
                     "Give each student a folder, or grade each problem's folder by itself.");
  }
  return read_top(std::move(top), source, options);
}

Download read_one_entry(const fs::path& source, const DownloadOptions& options) {
  check_readable(source);
  const TopEntry entry{{with_decoded_name(source, options.encodings).name, fs::canonical(source)},
                       fs::is_directory(source)};
  Top top;
  (shows_layout(entry, options) ? top.entries : top.others).push_back(entry);
  return read_top(std::move(top), source, options);
}

}  // namespace gauntlet::grading
