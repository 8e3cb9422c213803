#include "judge/cases/lock.hpp"

#include <map>

#include "support/text.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::judge {
namespace {

constexpr const char* kLockFormat = "gauntlet-lock/1";

// GROUP/CASE → the first 128 bits of the input's hash and of the answer's.
std::map<std::string, std::string> locked_hashes(const Suite& suite) {
  std::map<std::string, std::string> hashes;
  for (const Group& group : suite.problem.groups) {
    for (const Case& test : group.cases) {
      hashes[label_of(group, test)] =
          test.built.input_hash.substr(0, 32) + " " + test.built.answer_hash.substr(0, 32);
    }
  }
  return hashes;
}

}  // namespace

fs::path lock_file(const Problem& problem) { return problem.folder / "gauntlet.lock"; }

void write_lock(const Suite& suite) {
  std::string text = "# Written by `gauntlet generate --lock`: hashes of each input and answer.\n";
  text += std::string("format: ") + kLockFormat + "\ncases:\n";
  for (const auto& [name, hashes] : locked_hashes(suite)) {
    text.append("  '").append(replace_all(name, "'", "''")).append("': ").append(hashes) += '\n';
  }
  write_file_atomically(lock_file(suite.problem), text);
}

std::vector<Diagnostic> check_lock(const Suite& suite) {
  const Setting lock = Setting::load(lock_file(suite.problem), 64 * kMebibyte);
  lock.allow_only({"format", "cases"});
  lock.at("format").choice({kLockFormat});

  const std::string remedy = "If the change is meant, run: gauntlet generate " +
                             shell_words({suite.problem.folder}) + " --lock";
  std::map<std::string, std::string> unlocked = locked_hashes(suite);
  std::vector<Diagnostic> departures;
  for (const Setting& entry : lock.at("cases").entries()) {
    const auto now = unlocked.extract(entry.key());
    if (now.empty()) {
      departures.push_back(entry.diagnostic("case " + entry.key() + " no longer exists", remedy));
    } else if (now.mapped() != entry.text()) {
      const bool same_input = entry.text().starts_with(now.mapped().substr(0, 32));
      departures.push_back(entry.diagnostic(std::string(same_input ? "the answer" : "the input") +
                                                " of case " + entry.key() +
                                                " differs from the lock",
                                            remedy));
    }
  }
  for (const auto& [name, hashes] : unlocked) {
    departures.push_back(lock.diagnostic("case " + name + " is not in the lock", remedy));
  }
  return departures;
}

}  // namespace gauntlet::judge
