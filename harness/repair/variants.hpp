// One program with each of many edits, ready to be run.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "repair/examples.hpp"
#include "repair/revision.hpp"
#include "repair/schema.hpp"
#include "support/cpu_time.hpp"

namespace gauntlet::repair {

// What all parts of one search need.
struct Setting {
  compile::Resources& resources;
  const Suite& suite;
  const source::Language& language;
  compile::BuildOptions options;
  double deadline = 0;  // as cpu_seconds_used counts

  double seconds_left() const { return deadline - cpu_seconds_used(); }
};

// How the variants of a program are made and run, from the fastest way down.
enum class Way : std::uint8_t {
  served,    // one process runs them all
  switched,  // C and C++: one build, but the judge makes each run
  built,     // each has a build of its own
};
// Whether a server can give the example all that it needs.
bool can_serve(const source::Language& language, const Example& example);

inline constexpr std::size_t kUnedited = SIZE_MAX;

struct Job {
  std::size_t edit = kUnedited;
  const Example* example = nullptr;
  std::int64_t most_steps = kLeastSteps;
  bool wants_lines = false;
};

// One file of a revision, and edits of it.
struct EditedFile {
  const Revision& revision;
  const std::string& file;
  const source::Tree& tree;
  std::vector<const source::Edit*> edits;
};

class Variants {
 public:
  virtual ~Variants() = default;
  // A job counts as stopped if there is no time left for it, and as crashed if its edit does not
  // compile.
  virtual std::vector<Outcome> run(std::span<const Job> jobs) = 0;
};

// Null if not even the unedited program can be run in this way. The setting, the tree and the edits
// must outlive the result. For a schema, each edit must have a size.
std::unique_ptr<Variants> make_variants(const Setting& setting, Way way, const EditedFile& file);
inline bool uses_schema(const Setting& setting, Way way) {
  return way != Way::built && setting.language.family != source::Family::python;
}

// For served_variants.cpp and judged_variants.cpp.
struct BuiltSchema {
  compile::Program program;
  std::vector<int> numbers;  // of each edit, or 0 if it does not compile
};
std::optional<BuiltSchema> build_schema(const Setting& setting, const EditedFile& file);
std::unique_ptr<Variants> served_variants(const Setting& setting, const EditedFile& file);
std::unique_ptr<Variants> judged_variants(const Setting& setting, const EditedFile& file,
                                          bool is_switched);

}  // namespace gauntlet::repair
