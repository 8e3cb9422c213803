#include "support/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <algorithm>
#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"

namespace gauntlet::inline support {
namespace {

constexpr const char* kMarkAttribute = "user.gauntlet.output";

// The value of the attribute. It holds the file's size and time, so that any edit makes it invalid.
std::string mark_for(const fs::path& file, const std::string& kind) {
  struct stat facts{};
  ::stat(file.c_str(), &facts);
  return fmt::format("{} {} {}.{}", kind, facts.st_size, facts.st_mtim.tv_sec,
                     facts.st_mtim.tv_nsec);
}

bool has_valid_mark(const fs::path& file, const std::string& kind) {
  char value[256];
  const ssize_t size = ::getxattr(file.c_str(), kMarkAttribute, value, sizeof value);
  return size > 0 && std::string(value, value + size) == mark_for(file, kind);
}

// Such a path stands for a file that the caller of Gauntlet has opened for it.
bool names_descriptor(const fs::path& path) {
  return path == "/dev/stdout" || path == "/dev/stderr" || path.parent_path() == "/dev/fd" ||
         path.parent_path() == "/proc/self/fd";
}

}  // namespace

OutputKind with_signatures(std::string name, std::vector<Signature> signatures) {
  return {std::move(name), [signatures = std::move(signatures)](const fs::path& file) {
            const std::string text = fs::is_regular_file(file) ? read_file_start(file, 65536) : "";
            return std::ranges::any_of(signatures, [&](const Signature& signature) {
              return text.starts_with(signature.start) && contains(text, signature.inside);
            });
          }};
}

OutputKind reserved_path() {
  return {"output", [](const fs::path& /*file*/) { return true; }};
}

Output::Output(fs::path path, const OutputKind& kind, const std::set<fs::path>& inputs)
    : path_(std::move(path)),
      kind_name_(kind.name),
      appends_(names_descriptor(path_) && fs::is_regular_file(path_) && !fs::is_empty(path_)) {
  check_output(path_, kind, inputs);
}

void check_output(const fs::path& path, const OutputKind& kind, const std::set<fs::path>& inputs) {
  const fs::file_status status = fs::status(path);
  if (!fs::exists(status) || fs::is_other(status) || names_descriptor(path)) return;
  if (!inputs.empty() && inputs.contains(fs::canonical(path))) {
    throw InputError(path, "is one of this command's inputs, so it is not replaced",
                     "Name another place for the output, or move this file.");
  }
  if (fs::is_regular_file(status) && (has_valid_mark(path, kind.name) || fs::is_empty(path))) {
    return;
  }
  if (kind.recognises(path)) return;
  throw InputError(
      path,
      "is not an earlier " + kind.name + ", and Gauntlet replaces nothing that it did not write",
      "Name another place for the output, or move this away.");
}

bool Output::is_stream() const { return fs::is_other(path_) || names_descriptor(path_); }

void Output::write(std::string_view bytes) const {
  if (appends_) return write_all(open_file(path_, O_WRONLY | O_APPEND).get(), bytes);
  if (is_stream()) return write_file_atomically(path_, bytes);
  // Most files of a regrade stay as they were, and replacing one costs a flush to disk.
  if (has_content(path_, bytes)) return;
  write_file_atomically(path_, bytes);
  const std::string mark = mark_for(path_, kind_name_);
  ::setxattr(path_.c_str(), kMarkAttribute, mark.data(), mark.size(), 0);
}

void Output::remove() const {
  std::error_code absent;
  if (!is_stream()) fs::remove(path_, absent);
}

void make_private_folder(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  if (!error) return;
  throw InputError(folder, "cannot be made: " + error.message(), "Name another folder.");
}

bool has_content(const fs::path& file, std::string_view bytes) {
  return fs::is_regular_file(file) && read_file_start(file, bytes.size() + 1) == bytes;
}

}  // namespace gauntlet::inline support
