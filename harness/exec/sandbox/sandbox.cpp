#include "exec/sandbox/sandbox.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <list>

#include "exec/sandbox/inherited_limits.hpp"
#include "exec/sandbox/run.hpp"
#include "exec/sandbox/turns.hpp"
#include "exec/sandbox/visibility.hpp"
#include "support/error.hpp"
#include "support/hash.hpp"
#include "support/installation.hpp"
#include "support/interrupt.hpp"

namespace gauntlet::exec {
namespace {

// The `user` tier can hide a file only by its mode, so the hidden paths must be closed to other
// users.
void require_private(const std::vector<fs::path>& hidden) {
  const auto open = std::ranges::find_if(hidden, is_open_to_others);
  if (open == hidden.end()) return;
  throw MachineError(
      fmt::format("any user can read {0}; close it with: chmod o-rwx {0}", open->string()));
}

std::string standing_conditions(Tier tier, const SetupReply& setup) {
  Key key;
  key.add_number(static_cast<int>(tier)).add_number(setup.landlock_abi).add_number(::geteuid());
  key.add(installed_software());
  for (const HardLimit& limit : hard_limits({})) key.add(limit.may_cause_crash ? limit.value : "");
  return key.hex();
}

}  // namespace

struct Sandbox::Pool {
  using Link = std::unique_ptr<RunnerLink>;

  ~Pool() {
    for (const Link& link : idle) link->hang_up();
  }

  // Keeping a few runners for each job lets a generator, a reference and a submission take turns
  // without being copied in again.
  Link take(const Command& command) {
    std::unique_lock lock(mutex);
    const auto find = [&](auto&& wanted) {
      return std::ranges::find_if(
          idle, [&](const Link& link) { return link->suits(command) && wanted(*link); });
    };
    auto found = find([&](const RunnerLink& link) { return link.holds_program_of(command); });
    if (found == idle.end()) {
      found = find([&](const RunnerLink& link) {
        return idle.size() >= most_idle / 2 || link.holds_program_of({});
      });
    }
    if (found == idle.end()) {
      lock.unlock();
      return std::make_unique<RunnerLink>(tier, hidden, command);
    }
    Link link = std::move(*found);
    idle.erase(found);
    return link;
  }

  // Returns a runner to the pool. If its state is in doubt, it is ended instead, and so is its
  // program.
  void give_back(Link link) noexcept {
    if (link->is_busy()) return;
    try {
      link->clean();
      const std::lock_guard lock(mutex);
      idle.push_back(std::move(link));
      if (idle.size() > most_idle) {
        link = std::move(idle.front());
        idle.pop_front();
      }
    } catch (const std::exception&) {
      link.reset();
    }
  }

  Tier tier = Tier::none;
  std::vector<fs::path> hidden;
  std::string conditions;
  std::size_t most_idle = 0;
  Turns turns;
  std::mutex mutex;
  std::list<Link> idle;  // the longest idle first
};

Sandbox::Sandbox(SandboxOptions options) : pool_(std::make_unique<Pool>()) {
  const std::vector<fs::path> secrets = hideable_paths(options.hidden);
  options.hidden.emplace_back(environment_variable("HOME").value_or(""));
  pool_->hidden = hideable_paths(options.hidden);
  pool_->most_idle = std::size_t{8} * options.jobs;

  const std::vector<Tier> tiers = options.tier
                                      ? std::vector{*options.tier}
                                      : std::vector{Tier::namespaces, Tier::landlock, Tier::user};
  std::string reasons;
  for (const Tier tier : tiers) {
    try {
      auto link = std::make_unique<RunnerLink>(tier, pool_->hidden, Command{});
      if (tier == Tier::user) require_private(secrets);
      pool_->tier = tier;
      pool_->conditions = standing_conditions(tier, link->setup());
      pool_->idle.push_back(std::move(link));
      return;
    } catch (const MachineError& error) {
      reasons += fmt::format("\n  {}: {}", names_of(tier).at(static_cast<std::size_t>(tier)),
                             error.what());
    }
  }
  throw MachineError(
      "cannot isolate programs on this machine" + reasons +
      "\nRun `gauntlet doctor`, or pass --isolation none if you trust every program.");
}

Sandbox::~Sandbox() = default;

Tier Sandbox::tier() const { return pool_->tier; }

bool Sandbox::can_reach(const fs::path& path) const {
  return pool_->tier != Tier::user || is_open_to_others(fs::weakly_canonical(path));
}

std::unique_ptr<Run> Sandbox::start(const Command& command) {
  const std::string too_low = describe_hard_limits(command.limits, &HardLimit::prevents_run);
  if (!too_low.empty()) throw LastingMachineError("programs cannot run here: " + too_low);
  auto run = std::make_unique<SandboxRun>();
  run->turn = pool_->turns.shared();
  check_interrupt();
  run->runner = {pool_->take(command).release(),
                 [pool = pool_.get()](RunnerLink* link) { pool->give_back(Pool::Link(link)); }};
  run->begin(command);
  return run;
}

std::unique_ptr<Resident> Sandbox::start_resident(const Command& command) {
  return std::make_unique<Resident>(pool_->take(command), pool_->turns, command);
}

std::string Sandbox::conditions(const std::vector<fs::path>& readable) const {
  Key key;
  key.add(pool_->conditions).add_all(readable);
  const std::vector<fs::path> folders = hideable_paths(readable);
  for (const fs::path& path : pool_->hidden) {
    const auto holds_it = [&](const fs::path& folder) { return is_within(path, folder); };
    if (is_system_path(path) || std::ranges::any_of(folders, holds_it)) key.add(path.native());
  }
  return key.hex();
}

std::shared_ptr<void> Sandbox::alone() { return pool_->turns.exclusive(); }

}  // namespace gauntlet::exec
