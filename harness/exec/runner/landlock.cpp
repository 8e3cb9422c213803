#include "exec/runner/landlock.hpp"

#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cstdint>

#include "exec/runner/system.hpp"
#include "support/empty_folder.hpp"

namespace gauntlet::exec {
namespace {

// What was added after ABI 1 is spelt out, because the build machine's headers may predate it.
constexpr std::uint64_t kAbi1Access = (std::uint64_t{1} << 13) - 1;
constexpr std::uint64_t kMoveAccess = std::uint64_t{1} << 13;
constexpr std::uint64_t kTruncateAccess = std::uint64_t{1} << 14;
constexpr std::uint64_t kSocketAndSignalScope = 0x3;
struct RulesetAttributes {
  std::uint64_t file_access = 0;
  std::uint64_t network_access = 0;
  std::uint64_t scopes = 0;
};

constexpr std::uint64_t kReadAccess =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t kFileAccess = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
                                      LANDLOCK_ACCESS_FS_WRITE_FILE | kTruncateAccess;

void allow_path(const Fd& rules, const std::string& path, std::uint64_t access) {
  const Fd target(::open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
  struct stat status{};
  // A link needs no rule: what it leads to is checked in its own place.
  if (::fstat(target.get(), &status) != 0 || S_ISLNK(status.st_mode)) return;
  landlock_path_beneath_attr rule{};
  rule.allowed_access = S_ISDIR(status.st_mode) ? access : access & kFileAccess;
  rule.parent_fd = target.get();
  must(::syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
       "allow " + path);
}

// Landlock cannot deny below what it allows, so a folder that holds something hidden is allowed
// one entry at a time.
void allow_around(const Fd& rules, const std::string& path,
                  const std::vector<std::string>& hidden) {
  if (std::ranges::none_of(hidden,
                           [&](const std::string& secret) { return is_below(secret, path); })) {
    return allow_path(rules, path, kReadAccess);
  }
  const std::string prefix = path + '/';
  for (const std::string& name : names_in(open_subfolder(AT_FDCWD, path).get())) {
    const std::string entry = prefix + name;
    if (std::ranges::find(hidden, entry) == hidden.end()) {
      allow_around(rules, entry, hidden);
    }
  }
}

RulesetAttributes handled_by(int abi) {
  RulesetAttributes handled{.file_access = kAbi1Access};
  if (abi >= 2) handled.file_access |= kMoveAccess;
  if (abi >= kLandlockGuardsTruncation) handled.file_access |= kTruncateAccess;
  if (abi >= kLandlockScopesSignals) handled.scopes = kSocketAndSignalScope;
  return handled;
}

int create_ruleset(const RulesetAttributes& handled) {
  return static_cast<int>(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0));
}

}  // namespace

int landlock_abi(int newest) {
  const long claimed =
      ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  int abi = std::max(0, std::min(static_cast<int>(claimed), newest));
  // RHEL 9.7 reports version 6, but refuses a part of it.
  while (abi > 0 && !Fd(create_ruleset(handled_by(abi))) && errno == EINVAL) --abi;
  return abi;
}

Fd make_landlock_rules(const Plan& plan, const Cell& cell, int abi) {
  const RulesetAttributes handled = handled_by(abi);
  Fd rules(must(create_ruleset(handled), "make Landlock rules"));

  if (cell.tier == Tier::namespaces) {
    allow_path(rules, "/", kReadAccess);
  } else {
    for (const std::string& path : plan.readable) allow_around(rules, path, plan.hidden);
    for (const char* path : {"/proc", "/dev/zero", "/dev/random", "/dev/urandom"}) {
      allow_path(rules, path, kReadAccess);
    }
    allow_path(rules, cell.program_path, kReadAccess);
  }
  allow_path(rules, "/dev/null", handled.file_access);
  allow_path(rules, cell.scratch_path, handled.file_access);
  return rules;
}

}  // namespace gauntlet::exec
