// Unpacks zip, 7z, rar and tar archives that come from anyone, within limits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "support/encoding/decode.hpp"
#include "support/file.hpp"

namespace gauntlet::inline support {

struct ExtractOptions {
  // Past these the archive is refused. They count what is unpacked, inner archives included.
  std::uint64_t bytes = 256 * kMebibyte;
  std::size_t entries = 10000;
  int nesting = 4;  // archives within archives

  std::uint64_t file_bytes = UINT64_MAX;  // a larger file is left out, and the rest unpacked
  // Says which paths are not unpacked. These have limits of their own, 16 times as large.
  bool (*is_skipped)(std::string_view path) = nullptr;
  // Says which of the skipped paths are unpacked after all, if they are small. They never make the
  // archive too large. If there are too many, an entry without a name is listed as refused.
  std::function<bool(std::string_view path)> is_spare;
  std::vector<std::string> encodings = default_encodings();  // of names that are not UTF-8
};

// An entry that was not unpacked: a link, a device, a name that points outside or is too long.
struct RefusedEntry {
  std::string name;
  std::string reason;  // follows the name: "points outside the archive"
};

// This looks only at the name, so that a .docx or a .jar does not count as an archive.
bool is_archive(const fs::path& path);
// Whether a file that starts with these bytes is packed, whatever its name. It needs 262 of them.
bool starts_like_archive(std::string_view bytes);
// "lab.tar.gz" gives "lab".
std::string archive_stem(const fs::path& path);

// Unpacks into `folder`, which should be new or empty. Only folders and regular files are made,
// with names in NFC. An archive that is damaged, encrypted or past a limit is an InputError.
[[nodiscard]] std::vector<RefusedEntry> extract_archive(const fs::path& archive,
                                                        const fs::path& folder,
                                                        const ExtractOptions& options = {});

// The same, and each archive inside is replaced by a folder of the same name, "src.zip/".
[[nodiscard]] std::vector<RefusedEntry> extract_nested(const fs::path& archive,
                                                       const fs::path& folder,
                                                       const ExtractOptions& options = {});

// Throws an InputError that lists the refused entries, for callers that need the whole archive.
void throw_if_refused(const fs::path& archive, const std::vector<RefusedEntry>& refused);

// The names in an archive. Any other file, or a damaged archive, has none.
std::vector<std::string> names_in_archive(const fs::path& file);

}  // namespace gauntlet::inline support
