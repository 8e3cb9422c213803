// Blackboard. A file in its download is named like "Lab 1_ralder_attempt_2026-03-04-09-08-07_a.c".
// Each attempt also has a receipt: a text file with the student's name and the files' own names.
#include <algorithm>
#include <map>

#include "grading/lms/lms.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// The student in the result still has the title of the assignment: "Lab 1_ralder".
std::optional<LmsName> parse_blackboard_name(const std::string& name, const std::string& zone) {
  constexpr std::string_view kMark = "_attempt_";
  constexpr std::size_t kStampSize = 19;
  for (std::size_t mark = name.find(kMark, 1); mark != std::string::npos;
       mark = name.find(kMark, mark + 1)) {
    const std::string stamp = name.substr(mark + kMark.size(), kStampSize);
    const auto time = parse_time(stamp, zone);
    if (!time || stamp.size() != kStampSize) continue;
    const std::string rest = name.substr(mark + kMark.size() + kStampSize);
    if (rest != ".txt" && (!rest.starts_with('_') || rest.size() == 1)) continue;
    return LmsName{.student = name.substr(0, mark),
                   .file = rest == ".txt" ? "" : rest.substr(1),
                   .attempt = stamp,
                   .time = time};
  }
  return std::nullopt;
}

struct Receipt {
  std::string name;
  std::string user;
  std::map<std::string, std::string> original_names;
};

Receipt read_receipt(const fs::path& file, const DownloadOptions& options) {
  Receipt receipt;
  const auto text = decode(read_file_start(file, kMebibyte), options.encodings);
  std::string original;
  for (const std::string& line : split_lines(text ? text->text : "")) {
    const std::size_t colon = line.find(':');
    if (colon == std::string::npos) continue;
    const std::string key(trim(line.substr(0, colon)));
    const std::string value(trim(line.substr(colon + 1)));
    const std::size_t bracket = value.rfind(" (");
    if (key == "Name" && receipt.user.empty() && bracket != std::string::npos) {
      receipt.name = value.substr(0, bracket);
      receipt.user = value.substr(bracket + 2, value.size() - bracket - 3);
    }
    if (key == "Original filename") original = value.substr(value.find_last_of("/\\") + 1);
    if (key == "Filename" && !original.empty()) receipt.original_names[value] = original;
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

void apply_receipts(Claims& claims, const std::vector<TopEntry>& entries,
                    const DownloadOptions& options) {
  std::map<std::string, Receipt> receipts;
  std::size_t title_size = blackboard_title_size(claims);
  for (const Claim& claim : claims) {
    const fs::path& path = entries[claim.entry].file.path;
    if (claim.file || !fs::is_regular_file(path)) continue;
    const Receipt& receipt = receipts[claim.owner + claim.attempt] = read_receipt(path, options);
    if (!receipt.user.empty() && claim.who.label.ends_with("_" + receipt.user)) {
      title_size = std::min(title_size, claim.who.label.size() - receipt.user.size());
    }
  }
  for (Claim& claim : claims) {
    const Receipt& receipt = receipts[claim.owner + claim.attempt];
    claim.who.label.erase(0, title_size);
    claim.who.name = receipt.name;
    const auto original = receipt.original_names.find(entries[claim.entry].file.name);
    if (claim.file && original != receipt.original_names.end()) claim.file = original->second;
  }
}

std::optional<Claims> read_blackboard_download(const std::vector<TopEntry>& entries,
                                               const DownloadOptions& options) {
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
