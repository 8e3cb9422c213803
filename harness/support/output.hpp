// The one way to replace or remove a file at a place that a user chose. It keeps every command from
// destroying a file that Gauntlet did not write.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "support/file.hpp"

namespace gauntlet::inline support {

// One kind of output, with a test that tells an earlier output of this kind from other files.
struct OutputKind {
  std::string name;  // for messages: "report"
  std::function<bool(const fs::path&)> recognises;
};

// The text that a file begins with, and optionally another text in its first 64 KiB.
struct Signature {
  std::string start;
  std::string inside;
};

// The kind whose files have one of these signatures.
OutputKind with_signatures(std::string name, std::vector<Signature> signatures);
// The kind for a path that belongs to Gauntlet by agreement, so that anything there is replaced.
OutputKind reserved_path();

// A path that a command may write to. Making one checks the path, so a command makes its outputs
// before it starts its work.
//
// The path must hold nothing, an empty file, a device, a pipe, or an earlier output of the same
// kind. A link counts as its target. An earlier output is known by an extended attribute that
// `write` sets, as long as the file has not changed since. Copies, some file systems and the first
// release have no such attribute, so the kind's own test decides about any other file.
class Output {
 public:
  // Throws an InputError if the path holds anything else, or is one of `inputs`. Those are the
  // files that the command reads, as canonical paths.
  Output(fs::path path, const OutputKind& kind, const std::set<fs::path>& inputs = {});

  const fs::path& path() const { return path_; }
  // Whether this is a pipe, a device or /dev/stdout, which cannot take back what it was given.
  bool is_stream() const;

  // Replaces the file atomically, unless it has these bytes already.
  void write(std::string_view bytes) const;
  // Removes the file, or the link without its target.
  void remove() const;

 private:
  fs::path path_;
  std::string kind_name_;
  bool appends_ = false;  // the path is like /dev/stdout, and leads to a file that is in use
};

// Makes the same check, for a file that is written in pieces or a folder that is written whole.
void check_output(const fs::path& path, const OutputKind& kind,
                  const std::set<fs::path>& inputs = {});

// Makes an output folder that only its owner can read. One that exists keeps its permissions.
void make_private_folder(const fs::path& folder);

// Whether `file` is a regular file with exactly these bytes.
bool has_content(const fs::path& file, std::string_view bytes);

}  // namespace gauntlet::inline support
