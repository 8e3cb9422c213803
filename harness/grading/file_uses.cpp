#include "grading/file_uses.hpp"

#include <algorithm>
#include <string>

#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// Why each file that is or may be a program would be left out, by its first entry.
std::map<std::size_t, std::string> reasons_for_programs(
    const Inventory& files, const std::map<std::size_t, source::Plan>& plans,
    const std::set<std::size_t>& failed) {
  std::map<std::size_t, std::string> reasons;
  for (const Untried& untried : files.untried()) {
    if (untried.entry && untried.kind == Untried::Kind::code) {
      reasons[*untried.entry] = untried.reason;
    }
  }
  for (const std::size_t file : files.programs()) {
    const auto is_copy = [&](const auto& plan) {
      const std::size_t graded = plan.second.code.front();
      return graded == file || files.identity_of(graded) == files.identity_of(file);
    };
    std::string& reason = reasons[files[file].original];
    if (files[file].standing == Standing::witness) {
      reason =
          files[file].original == file ? "is an executable beside sources" : "only quotes code";
    } else if (std::ranges::any_of(plans, is_copy)) {
      reason = "is a copy of a graded program";
    } else {
      reason = failed.contains(file) ? "fails the samples" : "is a program that was not chosen";
    }
  }
  return reasons;
}

}  // namespace

std::vector<FileUse> uses_of_files(const Work& work, const Inventory& files,
                                   const std::vector<Target>& targets,
                                   const std::map<std::size_t, source::Plan>& plans,
                                   const std::set<std::size_t>& failed) {
  std::vector<FileUse> uses;
  std::set<std::size_t> listed;
  for (const auto& [target, plan] : plans) {
    std::set<std::size_t> parts;
    for (const FileIndexes* some : {&plan.code, &plan.others}) {
      for (const std::size_t file : *some) {
        if (!parts.insert(files[file].original).second) continue;
        uses.push_back(
            {files[file].name, parts.size() == 1 ? Use::graded : Use::used, targets[target].name});
      }
    }
    listed.merge(parts);
  }
  const auto leave_out = [&](const std::string& name, std::string reason) {
    uses.push_back({.name = name, .use = Use::left_out, .reason = std::move(reason)});
  };
  const auto reasons = reasons_for_programs(files, plans, failed);
  std::set<std::string> listed_litter;
  for (std::size_t file = 0; file < work.files.size() + work.set_aside.size(); ++file) {
    const Entry& entry = files[file];
    const auto reason = reasons.find(file);
    const bool is_litter = file >= work.files.size() && entry.standing != Standing::disguised;
    if (is_litter && (listed.contains(file) || reason != reasons.end())) {
      listed_litter.insert(entry.name);
    }
    if (listed.contains(file) || has(work.unpacked, entry.name)) continue;
    if (reason != reasons.end()) {
      leave_out(entry.name, reason->second);
    } else if (files.is_handed_out(file)) {
      leave_out(entry.name, "is an unchanged copy of a file that was handed out");
    } else if (!is_litter) {
      leave_out(entry.name, "is needed by no graded program");
    }
  }
  for (const RefusedEntry& refused : work.refused) leave_out(refused.name, refused.reason);
  for (const std::string& name : work.litter) {
    if (!listed_litter.contains(name)) {
      leave_out(name, "is litter of a system, an editor or a build");
    }
  }
  return uses;
}

}  // namespace gauntlet::grading
