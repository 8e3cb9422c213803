#include "support/archive/extract.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <system_error>
#include <utility>

#include "support/archive/entry_names.hpp"
#include "support/archive/utf8_locale.hpp"
#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "support/printable.hpp"
#include "support/text.hpp"

namespace gauntlet::inline support {
namespace {

constexpr std::size_t kBlock = 65536;
constexpr std::size_t kLongestRawName = 4096;
constexpr std::size_t kMostSpareFiles = 2000;
constexpr std::uint64_t kMostSpareBytes = 64 * kMebibyte;

// An archive being read, whose faults are reported under the name `shown`.
class ArchiveReader {
 public:
  ArchiveReader(const fs::path& file, std::string shown) : shown_(std::move(shown)) {
    // The formats are enabled one by one. Enabling all would link libxml2, and run outside programs
    // for some filters.
    for (const auto support : {archive_read_support_format_zip, archive_read_support_format_7zip,
                               archive_read_support_format_rar, archive_read_support_format_rar5,
                               archive_read_support_format_tar, archive_read_support_filter_gzip,
                               archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                               archive_read_support_filter_zstd}) {
      support(handle_.get());
    }
    if (archive_read_open_filename(handle_.get(), file.c_str(), kBlock) != ARCHIVE_OK) damaged();
  }

  // The next entry, or null at the end of the archive.
  archive_entry* next() {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(handle_.get(), &entry);
    if (status == ARCHIVE_EOF) return nullptr;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) damaged();
    if (archive_entry_is_encrypted(entry) != 0) refuse("is encrypted", "Pack it with no password.");
    return entry;
  }

  // The next piece of the entry's bytes, which is empty at its end.
  std::string_view read() {
    const la_ssize_t size = archive_read_data(handle_.get(), buffer_.data(), buffer_.size());
    if (size < 0) damaged();
    return {buffer_.data(), static_cast<std::size_t>(size)};
  }

  [[noreturn]] void refuse(std::string cause, std::string remedy) const {
    throw InputError(shown_, std::move(cause), std::move(remedy));
  }

 private:
  struct Free {
    void operator()(archive* handle) const { archive_read_free(handle); }
  };

  [[noreturn]] void damaged() const {
    const char* const reason = archive_error_string(handle_.get());
    refuse(fmt::format("cannot be unpacked: {}", trim(reason != nullptr ? reason : "damaged")),
           "Download or pack it again, as zip, 7z, rar or tar.");
  }

  Utf8Locale locale_;
  std::string shown_;
  std::string buffer_ = std::string(kBlock, '\0');
  std::unique_ptr<archive, Free> handle_{archive_read_new()};
};

// Moves a file to its name, or says why it cannot have it.
std::string move_into_place(const fs::path& staged, const fs::path& target) {
  std::error_code error;
  fs::create_directories(target.parent_path(), error);
  const bool taken = error == std::errc::not_a_directory || error == std::errc::file_exists;
  if (taken || fs::exists(target)) return "has the same name as another entry";
  fs::rename(staged, target);
  return "";
}

// Unpacks one archive and the archives inside it. They all share the limits.
class Extraction {
 public:
  Extraction(const ExtractOptions& options, bool nested) : options_(options), nested_(nested) {}

  std::vector<RefusedEntry> run(const fs::path& file, const fs::path& folder) {
    outermost_ = file;
    unpack(file, folder, "", 1);
    return std::move(refused_);
  }

 private:
  // Files are first stored under numbers, because the encoding is guessed from all names together.
  void unpack(const fs::path& file, const fs::path& folder, const fs::path& inner, int depth) {
    ArchiveReader reader(file, inner.empty() ? outermost_ : outermost_ / inner);
    if (depth > options_.nesting) {
      reader.refuse(fmt::format("is nested more than {} archives deep", options_.nesting),
                    "Pack the files into a single archive.");
    }
    fs::create_directories(folder);
    const TempDir staging(folder);
    const auto staged = [&](std::size_t index) { return staging.path() / std::to_string(index); };

    std::vector<std::string> raw_names;
    std::vector<std::string> faults;
    std::vector<bool> is_spare;
    while (archive_entry* entry = reader.next()) {
      const char* const stored_name = archive_entry_pathname(entry);
      std::string name = excerpt(stored_name != nullptr ? stored_name : "", kLongestRawName);
      const bool skipped = options_.is_skipped != nullptr && options_.is_skipped(name);
      if (skipped) {
        if (!skip_or_stage(reader, entry, name, staged(faults.size()))) continue;
      } else {
        count_entry(reader);
        if (archive_entry_filetype(entry) == AE_IFDIR) continue;
      }
      raw_names.push_back(std::move(name));
      is_spare.push_back(skipped);
      faults.push_back(skipped ? "" : stage(reader, entry, staged(faults.size())));
    }

    const std::vector<EntryName> names = read_entry_names(raw_names, options_.encodings);
    for (std::size_t i = 0; i < names.size(); ++i) {
      const fs::path& path = names[i].path;
      std::string fault = names[i].fault.empty() ? faults[i] : names[i].fault;
      if (fault.empty()) fault = move_into_place(staged(i), folder / path);
      if (!fault.empty()) {
        refused_.push_back({(inner / "").string() + path.string(), fault});
      } else if (nested_ && !is_spare[i] && is_archive(path) &&
                 !path.filename().string().starts_with("._")) {
        fs::rename(folder / path, staged(i));
        unpack(staged(i), folder / path, inner / path, depth + 1);
      }
    }
  }

  // Writes the entry's bytes to `target`, or says why not.
  std::string stage(ArchiveReader& reader, archive_entry* entry, const fs::path& target) {
    if (archive_entry_filetype(entry) == AE_IFLNK || archive_entry_hardlink(entry) != nullptr) {
      return "is a link";
    }
    if (archive_entry_filetype(entry) != AE_IFREG) return "is not a regular file";
    const bool executable = (archive_entry_perm(entry) & 0100) != 0;
    const Fd file = open_file(target, O_WRONLY | O_CREAT | O_EXCL, executable ? 0755 : 0644);
    // The bytes are counted, because the size in the header may be false.
    std::uint64_t size = 0;
    for (std::string_view block = reader.read(); !block.empty(); block = reader.read()) {
      size += block.size();
      if (size > options_.file_bytes) {
        fs::remove(target);
        return fmt::format("is larger than {} MiB", options_.file_bytes / kMebibyte);
      }
      count_bytes(reader, block.size());
      write_all(file.get(), block);
    }
    return "";
  }

  // Reads past a skipped entry. If it is a spare one, it is written to `target` and this is true.
  // Every entry is read and counted, because skipping packed data takes as long as reading it.
  bool skip_or_stage(ArchiveReader& reader, archive_entry* entry, std::string_view name,
                     const fs::path& target) {
    constexpr std::size_t kSkippedFactor = 16;
    bool spare =
        archive_entry_filetype(entry) == AE_IFREG && options_.is_spare && options_.is_spare(name);
    std::string bytes;
    ++skipped_entries_;
    for (bool more = true; more;) {
      check_interrupt();
      const std::string_view block = reader.read();
      more = !block.empty();
      skipped_bytes_ += block.size();
      if (skipped_entries_ > kSkippedFactor * options_.entries ||
          skipped_bytes_ > kSkippedFactor * options_.bytes) {
        reader.refuse("holds too much that editors and build tools left",
                      "Pack only the files that are needed.");
      }
      spare = spare && bytes.size() + block.size() <= kMebibyte;
      if (spare) bytes += block;
    }
    if (!spare || !has_room_for_spare(bytes.size())) return false;
    write_all(open_file(target, O_WRONLY | O_CREAT | O_EXCL, 0644).get(), bytes);
    return true;
  }

  bool has_room_for_spare(std::size_t size) {
    spare_bytes_ += size;
    if (++spare_files_ <= kMostSpareFiles && spare_bytes_ <= kMostSpareBytes) return true;
    if (!std::exchange(has_lost_spares_, true)) {
      refused_.push_back({"", "holds more files of editors and build tools than can be searched"});
    }
    return false;
  }

  void count_entry(const ArchiveReader& reader) {
    check_interrupt();
    if (++entries_ <= options_.entries) return;
    reader.refuse(fmt::format("holds more than {} entries", options_.entries),
                  "Pack only the files that are needed.");
  }

  void count_bytes(const ArchiveReader& reader, std::size_t size) {
    check_interrupt();
    bytes_ += size;
    if (bytes_ <= options_.bytes) return;
    reader.refuse(fmt::format("unpacks to more than {} MiB", options_.bytes / kMebibyte),
                  "Pack only the files that are needed.");
  }

  const ExtractOptions& options_;
  bool nested_;
  fs::path outermost_;
  std::uint64_t bytes_ = 0;
  std::size_t entries_ = 0;
  std::uint64_t skipped_bytes_ = 0;
  std::size_t skipped_entries_ = 0;
  std::uint64_t spare_bytes_ = 0;
  std::size_t spare_files_ = 0;
  bool has_lost_spares_ = false;
  std::vector<RefusedEntry> refused_;
};

// Where the archive's extension begins, or npos. Canvas makes "lab.tar-1.gz" of "lab.tar.gz".
std::size_t extension_start(const fs::path& path) {
  const std::string name = lowercase(path.filename().string());
  const std::string last = fs::path(name).extension();
  using Names = std::vector<std::string>;
  if (has(Names{".zip", ".7z", ".rar", ".tar", ".tgz", ".tbz2", ".txz"}, last)) {
    return name.size() - last.size();
  }
  return has(Names{".gz", ".bz2", ".xz", ".zst"}, last) ? name.rfind(".tar") : std::string::npos;
}

}  // namespace

bool is_archive(const fs::path& path) { return extension_start(path) != std::string::npos; }

bool starts_like_archive(std::string_view bytes) {
  constexpr std::string_view kStarts[] = {"PK\3\4",     "7z\xBC\xAF", "Rar!\x1A",        "\x1F\x8B",
                                          "BZh91AY&SY", "\3757zXZ",   "\x28\xB5\x2F\xFD"};
  constexpr std::size_t kTarMark = 257;
  return std::ranges::any_of(kStarts, [&](auto start) { return bytes.starts_with(start); }) ||
         (bytes.size() > kTarMark && bytes.substr(kTarMark).starts_with("ustar"));
}

std::string archive_stem(const fs::path& path) {
  return path.filename().string().substr(0, extension_start(path));
}

std::vector<RefusedEntry> extract_archive(const fs::path& archive, const fs::path& folder,
                                          const ExtractOptions& options) {
  return Extraction(options, false).run(archive, folder);
}

std::vector<RefusedEntry> extract_nested(const fs::path& archive, const fs::path& folder,
                                         const ExtractOptions& options) {
  return Extraction(options, true).run(archive, folder);
}

void throw_if_refused(const fs::path& archive, const std::vector<RefusedEntry>& refused) {
  constexpr std::size_t kMostListed = 20;
  Diagnostics faults;
  for (std::size_t i = 0; i < refused.size() && i < kMostListed; ++i) {
    faults.add({.file = archive,
                .cause = fmt::format("'{}' {}", refused[i].name, refused[i].reason),
                .remedy = "Pack it again, with only plain files under relative names."});
  }
  faults.throw_if_any();
}

std::vector<std::string> names_in_archive(const fs::path& file) try {
  std::vector<std::string> names;
  ArchiveReader reader(file, file);
  while (archive_entry* const entry = reader.next()) {
    if (const char* const name = archive_entry_pathname(entry)) names.emplace_back(name);
  }
  return names;
} catch (const InputError&) {
  return {};
}

}  // namespace gauntlet::inline support
