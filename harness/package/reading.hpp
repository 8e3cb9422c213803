// What the readers of all formats share.
#pragma once

#include <string>
#include <string_view>

#include "model/problem.hpp"
#include "settings/setting.hpp"

namespace gauntlet {

inline constexpr double kLongestSeconds = 86400;
inline constexpr double kLargestMib = 1 << 24;
inline constexpr double kMostPoints = 1e12;

// Whether it can name a file, and so a problem, group or case.
bool is_safe_name(std::string_view name);
inline constexpr const char* kSafeNameRemedy =
    "Use at most 200 bytes, with no slash or control character, and no dot or space at the start.";
std::string read_name(const Setting& setting);

// Above 0.
double read_limit(const Setting& setting, double most);
// From 0.
double read_amount(const Setting& setting);

// The path below `folder` that the setting names, which must exist.
fs::path read_path(const Setting& setting, const fs::path& folder, bool may_be_folder = true);

// A problem with the folder's name and no cases yet.
Problem problem_in(const fs::path& folder, const fs::path& file);

// Reads on past a fault so that all are reported in one go, but gives up after very many.
class Faults {
 public:
  template <typename Step>
  void attempt(Step&& step) {
    try {
      step();
    } catch (const InputError& error) {
      add(error);
    }
  }

  // Calls `use` with the value of `key`, if `map` has one.
  template <typename Use>
  void with(const Setting& map, std::string_view key, Use&& use) {
    attempt([&] {
      if (const Setting* const value = map.find(key)) use(*value);
    });
  }

  void add(const InputError& error);
  // In the order of files and lines.
  void throw_if_any() const;

 private:
  std::vector<Diagnostic> found_;
};

}  // namespace gauntlet
