// Blackboard. A file in its download is named like "Lab 1_ralder_attempt_2026-03-04-09-08-07_a.c".
// The word "attempt" is in the teacher's language. Each attempt also has a receipt: a text file
// with the student's name and the files' own names.
#include <algorithm>
#include <map>
#include <set>

#include "grading/lms/lms.hpp"
#include "support/encoding/unicode.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

constexpr std::string_view kEnglishAttempt = "attempt";

// A name, cut at the word before its time.
struct StampedName {
  LmsName name;  // Its student still has the title of the assignment: "Lab 1_ralder".
  std::string word;
};

std::optional<StampedName> cut_at_stamp(const std::string& name, const std::string& zone) {
  const std::vector<std::string> parts = split(name, '_');
  for (std::size_t i = 2; i < parts.size(); ++i) {
    const bool is_receipt = i + 1 == parts.size() && parts[i].ends_with(".txt");
    const std::string stamp = parts[i].substr(0, parts[i].size() - (is_receipt ? 4 : 0));
    const std::string& word = parts[i - 1];
    // "ann_sum_2026-03-04-09-08-07_a.c" lacks the title, so "sum" is not such a word.
    const bool is_attempt =
        word == kEnglishAttempt || (i > 2 && !word.empty() && std::ranges::none_of(word, is_digit));
    if (!is_attempt || !is_stamp(stamp)) continue;
    const LmsName parsed{.student = join_parts(parts, 0, i - 1, "_"),
                         .file = join_parts(parts, i + 1, parts.size(), "_"),
                         .attempt = stamp,
                         .time = parse_time(stamp, zone)};
    if (parsed.time && !parsed.student.empty() && (is_receipt || !parsed.file.empty())) {
      return StampedName{parsed, word};
    }
  }
  return std::nullopt;
}

std::optional<LmsName> parse_blackboard_name(const std::string& name, const std::string& zone) {
  const auto cut = cut_at_stamp(name, zone);
  return cut ? std::optional(cut->name) : std::nullopt;
}

struct Receipt {
  std::string name;
  std::string user;
  std::map<std::string, std::string> original_names;
};

// The keys are in the teacher's language, so lines are known by their values. The first is like
// "Rin Alder (ralder)", and each name in the download follows the name that the student gave.
Receipt read_receipt(const fs::path& file, const Claim& claim, const DownloadOptions& options) {
  Receipt receipt;
  const auto text = decode(read_file_start(file, kMebibyte), options.encodings);
  std::string before;
  for (const std::string& written : split_lines(text ? normalise(text->text) : "")) {
    const std::string line = replace_all(written, "：", ":");
    const std::size_t colon = line.find(':');
    if (colon == std::string::npos) continue;
    const std::string value = trim_unicode(line.substr(colon + 1));
    const std::string person = replace_all(replace_all(value, "（", "("), "）", ")");
    const std::size_t bracket = person.rfind('(');
    if (receipt.user.empty() && bracket != std::string::npos && person.ends_with(')')) {
      const std::string user = person.substr(bracket + 1, person.size() - bracket - 2);
      if (claim.who.label.ends_with("_" + user)) {
        receipt.name = trim_unicode(person.substr(0, bracket));
        receipt.user = user;
      }
    }
    if (contains(value, claim.attempt) && !before.empty()) receipt.original_names[value] = before;
    before = value.substr(value.find_last_of("/\\") + 1);
  }
  return receipt;
}

// Titles and user names may both hold underscores, so the title is what all the names share.
std::size_t blackboard_title_size(const Claims& claims) {
  std::string_view shared = claims.front().who.label;
  for (const Claim& claim : claims) {
    while (!claim.who.label.starts_with(shared)) shared.remove_suffix(1);
  }
  return shared.rfind('_') + 1;
}

// Without a receipt, the user in "Lab_r_alder" may be "alder" or "r_alder".
std::vector<std::string> possible_users(const std::string& label, std::size_t title_size) {
  std::vector<std::string> users;
  for (std::size_t i = title_size; i > 0; --i) {
    if (label[i - 1] == '_') users.push_back(label.substr(i));
  }
  return users;
}

void apply_receipts(Claims& claims, const std::vector<TopEntry>& entries,
                    const DownloadOptions& options) {
  std::map<std::string, Receipt> receipts;
  std::size_t title_size = blackboard_title_size(claims);
  bool is_title_known = false;
  for (const Claim& claim : claims) {
    const fs::path& path = entries[claim.entry].file.path;
    if (claim.file || !fs::is_regular_file(path)) continue;
    const Receipt& receipt = receipts[claim.owner + claim.attempt] =
        read_receipt(path, claim, options);
    if (!receipt.user.empty()) {
      is_title_known = true;
      title_size = std::min(title_size, claim.who.label.size() - receipt.user.size());
    }
  }
  std::set<std::string> with_files;
  for (Claim& claim : claims) {
    const Receipt& receipt = receipts[claim.owner + claim.attempt];
    claim.who.ids = possible_users(claim.who.label, title_size);
    if (is_title_known) claim.who.ids.resize(1);
    claim.who.label.erase(0, title_size);
    claim.who.name = receipt.name;
    const auto original = receipt.original_names.find(entries[claim.entry].file.name);
    if (claim.file && original != receipt.original_names.end()) claim.file = original->second;
    if (claim.file) with_files.insert(claim.owner + claim.attempt);
  }
  // What a student typed into the page in place of a file is in the receipt.
  for (Claim& claim : claims) {
    if (!with_files.contains(claim.owner + claim.attempt)) claim.file = "receipt.txt";
  }
}

std::optional<Claims> read_blackboard_download(const std::vector<TopEntry>& entries,
                                               const DownloadOptions& options) {
  // A word that differs from file to file is a student's or a problem's name.
  std::set<std::string> words;
  for (const TopEntry& entry : entries) {
    const auto cut = cut_at_stamp(entry.file.name, options.time_zone);
    if (cut && cut->word != kEnglishAttempt) words.insert(cut->word);
  }
  if (words.size() > 1) return std::nullopt;
  auto claims = claims_by_lms_name(entries, [&](const TopEntry& entry) {
    return parse_blackboard_name(entry.file.name, options.time_zone);
  });
  if (claims) apply_receipts(*claims, entries, options);
  return claims;
}

}  // namespace

Lms blackboard_lms() {
  return {.name = "blackboard",
          .parse_name = parse_blackboard_name,
          .read_download = read_blackboard_download};
}

}  // namespace gauntlet::grading
